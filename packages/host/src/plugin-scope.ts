// Keeps track of whose code is running, through its timers and callbacks, so that a throw which
// nothing catches can be put down to a row and to the call that it strands.

import { AsyncLocalStorage } from 'node:async_hooks'
import { messageOf } from '@tackle/plumbing'
import type { Agent } from './agent/agent.ts'
import { originOf, ToolError } from './errors.ts'
import type { Row } from './preset/row.ts'

/** A throw in a row's shared code may strand any of its calls. Those that end by then were not. */
const STRANDED_AFTER_MS = 5000

interface Scope {
  row: Row | undefined
  agent?: Agent
  /** Collects the way to end each subscription to a session that the code makes. */
  subscriptions?: (() => void)[]
}

const scopes = new AsyncLocalStorage<Scope | undefined>()
/** The calls that are running, each with the way to fail it. */
const pending = new Map<Scope, (error: ToolError) => void>()
/** An interval that throws would otherwise fill the screen and the log. */
const lastWarnings = new WeakMap<object, string>()

export function currentScope(): Scope | undefined {
  return scopes.getStore()
}

export function runInScope<T>(scope: Scope | undefined, work: () => T): T {
  return scopes.run(scope, work)
}

/** The same function, to run as the code of `row`. */
export function scopedTo<F extends CallableFunction>(row: Row | undefined, callback: F): F {
  return new Proxy(callback, {
    apply: (target, self, args) => scopes.run({ row }, () => Reflect.apply(target, self, args)),
  })
}

/** Runs a call into a plugin, and rejects when a stray throw strands it. `onStranded` stops its work. */
export function supervise<T>(
  scope: Scope,
  work: () => T | Promise<T>,
  onStranded?: (error: ToolError) => void,
): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    pending.set(scope, (error) => {
      onStranded?.(error)
      reject(error)
    })
    scopes.run(scope, async () => work()).then(resolve, reject)
  }).finally(() => pending.delete(scope))
}

/** Deals with an uncaught throw or rejection. `warn` gets the warning unless a running session does. */
export function handleStrayError(error: unknown, warn: (text: string) => void): void {
  const scope = currentScope()
  const row = scope?.row
  const origin = originOf(error)
  const culprit = row ? `the plugin "${row.id}" (${row.where})` : 'a plugin'
  const text = `${culprit} left an error unhandled: ${messageOf(error)}${origin ? ` (${origin})` : ''}`
  const failure = new ToolError('failed', `It was stopped, since ${text}`)

  const failOwnCall = scope && pending.get(scope)
  if (failOwnCall) failOwnCall(failure)
  const speaker = row ?? scopes
  if (lastWarnings.get(speaker) !== text) {
    lastWarnings.set(speaker, text)
    if (scope?.agent?.busy) scope.agent.warn(text)
    else warn(text)
  }
  if (failOwnCall || !row) return
  for (const suspect of pending.keys()) {
    if (suspect.row?.where === row.where && suspect.row.id === row.id)
      setTimeout(() => pending.get(suspect)?.(failure), STRANDED_AFTER_MS)
  }
}
