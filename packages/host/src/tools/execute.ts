import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { codeOf, messageOf, tryParseJson } from '@tackle/plumbing'
import type { Agent } from '../agent/agent.ts'
import { originOf, ToolError } from '../errors.ts'
import type { Registry } from '../registry.ts'
import { type Copy, isSpent, SPENT } from '../replies/copies.ts'
import { checkAccess } from './check-definition.ts'
import type { Execution, ToolResult } from './define.ts'
import type { ToolEntry } from './entry.ts'
import type { Guard, GuardedCall, ResultHook, ToolCall } from './extensions.ts'
import { passGuards } from './guards.ts'
import { refuseGarbledPaths } from './habits.ts'
import { CallQueue } from './queue.ts'
import { capResult, failure, isResult, maxResultBytes } from './results.ts'
import { runTool } from './run.ts'

/** A call to make. */
export interface CallRequest {
  name: string
  /** A value, or JSON text. */
  args: unknown
  agent: Agent
  signal?: AbortSignal | undefined
  /** @internal */
  id?: string
  /** @internal */
  parentId?: string
  /** @internal */
  queue?: CallQueue
  /** @internal */
  copy?: Copy | undefined
}

export interface ToolPipeline {
  /** The tool, if the agent may call it. Throws a ToolError that says why not. */
  admit(name: string, agent: Agent): ToolEntry
  guards: Registry<Guard>
  hooks: Registry<ResultHook>
}

type Prepared = { entry: ToolEntry; repaired: unknown; args: unknown; copy: Copy | undefined } | { error: unknown }

export function newCallId(): string {
  return `call_${randomUUID().replaceAll('-', '').slice(0, 16)}`
}

/** The path of every call. It rejects only when the session cannot be written. */
export function executeCall(pipeline: ToolPipeline, request: CallRequest): Promise<ToolResult> {
  const prepared = prepare(pipeline, request)
  const isSafe = prepared.then((call) => 'entry' in call && call.entry.tool.isConcurrencySafe?.(call.args) === true)
  return (request.queue ?? request.agent.calls).run(
    isSafe.catch(() => false),
    async () => logAndRun(pipeline, request, await prepared),
  )
}

async function prepare(pipeline: ToolPipeline, { name, args, agent, copy }: CallRequest): Promise<Prepared> {
  try {
    const entry = pipeline.admit(name, agent)
    const repaired = entry.repairArguments(args)
    return { entry, repaired, args: await entry.validateArguments(repaired), copy }
  } catch (error) {
    return { error }
  }
}

async function logAndRun(pipeline: ToolPipeline, request: CallRequest, prepared: Prepared): Promise<ToolResult> {
  const { agent, parentId, id = newCallId(), signal = new AbortController().signal } = request
  const given = typeof request.args === 'string' ? (tryParseJson(request.args) ?? request.args) : request.args
  const name = agent.mount.tools.findMeant(request.name)?.tool.name ?? request.name
  const call: ToolCall = { id, name, args: 'args' in prepared ? prepared.args : given, agent, parentId }
  const sentName = name === request.name ? undefined : request.name
  const repairedArgs =
    'entry' in prepared && !isDeepStrictEqual(prepared.repaired, given || {}) ? prepared.repaired : undefined
  agent.session.append({
    type: 'call',
    id,
    name,
    sentName,
    args: given,
    repairedArgs,
    title: titleOf(prepared),
    parentId,
  })

  const startedAt = agent.clock.now()
  let result = await attempt(pipeline, call, prepared, signal).catch(asFailure)
  // Copies that were left out are no outcome, and must not count as a loop.
  for (const hook of result === SPENT ? [] : pipeline.hooks.items) {
    try {
      result = (await hook(call, result)) ?? result
      if (!isResult(result)) throw new Error('it returned no result. Return { ...result, content }, or undefined.')
    } catch (error) {
      result = failure(
        'failed',
        `The result of ${name} is withheld, since ${pipeline.hooks.blame(hook, 'result hook', error)}`,
      )
    }
  }
  result = capResult(result, maxResultBytes(agent.contextWindow))
  const outcome = result.ok ? { view: result.view } : { error: result.error }
  const durationMs = Math.round(agent.clock.now() - startedAt)
  const { ok, content } = result
  agent.session.append({ type: 'result', id, name, ok, content, ...outcome, durationMs, parentId })
  return result
}

async function attempt(
  pipeline: ToolPipeline,
  call: ToolCall,
  prepared: Prepared,
  signal: AbortSignal,
): Promise<ToolResult> {
  const throwIfCancelled = () => {
    if (signal.aborted) throw new ToolError('cancelled', `${call.name} was cancelled before it ran.`)
  }
  throwIfCancelled()
  if ('error' in prepared) throw prepared.error
  const { entry, args } = prepared
  const { tool } = entry
  const access = tool.access?.(args, call.agent) ?? (tool.readOnly ? {} : undefined)
  const guarded = { ...call, tool, access: access === undefined ? undefined : checkAccess(tool.name, access) }
  if (prepared.copy && isSpent(prepared.copy, access)) return SPENT
  refuseGarbledPaths(access)
  await passGuards(pipeline.guards, guarded, signal).finally(throwIfCancelled)
  // The call may have waited for its neighbours or for the user, and a row may have stopped meanwhile.
  pipeline.admit(tool.name, call.agent)
  return runTool(entry, args, signal, (toolSignal) => executionOf(pipeline, guarded, toolSignal))
}

function executionOf(pipeline: ToolPipeline, call: GuardedCall, signal: AbortSignal): Execution {
  const { id, agent } = call
  // Inner calls have a queue of their own, since the caller holds its place in the outer one.
  const queue = new CallQueue()
  return {
    id,
    agent,
    signal,
    maxResultBytes: maxResultBytes(agent.contextWindow),
    progress: (text) => agent.session.emit({ type: 'progress', id, text }),
    authorize: async (access) =>
      passGuards(pipeline.guards, { ...call, access: checkAccess(call.name, access) }, signal),
    call(name, args, options) {
      const either = options?.signal ? AbortSignal.any([signal, options.signal]) : signal
      return executeCall(pipeline, { name, args, agent, signal: either, parentId: id, queue })
    },
  }
}

function titleOf(prepared: Prepared): string | undefined {
  try {
    return 'entry' in prepared ? prepared.entry.tool.display?.title?.(prepared.args) : undefined
  } catch {
    // Front ends fall back on the arguments.
    return undefined
  }
}

function asFailure(error: unknown): ToolResult {
  if (error instanceof ToolError) return failure(error.code, error.message)
  // "Cannot read properties of undefined" tells a tool's author nothing without its line.
  const isBug = (error instanceof TypeError || error instanceof ReferenceError) && codeOf(error) === undefined
  const origin = isBug && originOf(error)
  return failure('failed', origin ? `${error.message} (${origin})` : messageOf(error))
}
