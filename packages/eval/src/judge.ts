import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { openAgent } from '@tackle/catalog'
import { type AgentOptions, type ErrorCode, textOf } from '@tackle/host'
import { isObject } from '@tackle/plumbing'
import type { Expectations, Files } from './task.ts'

const QUOTED_LENGTH = 120

/** A call that was made in a trial. It has no `error` if it succeeded. */
export interface MadeCall {
  name: string
  error: ErrorCode | undefined
}

// Each function here says why a trial misses an expectation, or gives undefined.

export function judgeCalls({ calls, notCalls }: Pick<Expectations, 'calls' | 'notCalls'>, made: MadeCall[]) {
  for (const name of calls) {
    const tries = made.filter((call) => call.name === name)
    if (tries.length === 0) return `${name} was not called`
    if (tries.every(({ error }) => error)) return `${name} was called, and did not succeed (${tries.at(-1)?.error})`
  }
  const unwanted = notCalls.find((name) => made.some((call) => call.name === name))
  return unwanted && `${unwanted} was called`
}

export function judgeAnswer(pattern: RegExp | undefined, answer: string): string | undefined {
  if (!pattern || pattern.test(answer)) return undefined
  const start = answer.length > QUOTED_LENGTH ? `${answer.slice(0, QUOTED_LENGTH).toWellFormed()}…` : answer
  return `the answer does not match ${pattern}: ${JSON.stringify(start)}`
}

export function judgeFiles(files: Files, folder: string): string | undefined {
  for (const [name, bytes] of files) {
    const path = join(folder, name)
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats?.isFile()) return `there is no file ${name}`
    if (stats.size !== bytes.length || !readFileSync(path).equals(bytes)) return `${name} is not as expected`
  }
  return undefined
}

/** A check runs code that the model wrote, so it gets a sandbox as the trial did: in a fresh shell, under no policy. */
export async function judgeCheck(command: string, place: AgentOptions, signal: AbortSignal, timeoutMs: number) {
  const answer = () => ({ choice: 'once' }) as const
  const checker = await openAgent({ ...place, preset: 'minimal', confine: true, throwaway: true, answer })
  try {
    const result = await checker.call('bash', { command, timeout_ms: timeoutMs }, { signal })
    if (result.ok && isObject(result.value) && result.value.exitCode === 0) return undefined
    const output = textOf(result.content).replace(/\s+/g, ' ')
    return `the check failed: ${output.slice(-2 * QUOTED_LENGTH)}`
  } finally {
    await checker.close()
  }
}
