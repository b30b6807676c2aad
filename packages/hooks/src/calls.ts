import { resolve } from 'node:path'
import { type Agent, type Context, type GuardedCall, type ToolResult, textOf, type Verdict } from '@tackle/host'
import { expandTilde, isObject } from '@tackle/plumbing'
import type {} from '@tackle/workspace'
import { namesOf } from './matcher.ts'
import { gather } from './outcome.ts'
import type { HookRunner } from './runner.ts'

/** Runs the PreToolUse and PostToolUse hooks. */
export function hookCalls(ctx: Context, runner: HookRunner): void {
  const signals = new WeakMap<Agent, AbortSignal>()
  ctx.on('turn/start', (agent, signal) => void signals.set(agent, signal))
  const occasion = (call: GuardedCall, more: object = {}) => ({
    agent: call.agent,
    signal: call.agent.busy ? signals.get(call.agent) : undefined,
    names: namesOf(call.tool),
    fields: (matched: string) => ({ tool_name: matched, tool_use_id: call.id, tool_input: inputOf(call), ...more }),
  })
  const runningCalls = ({ session }: Agent) => session.state('hooks/calls', () => new Map<string, GuardedCall>())
  // A preset may have several rows of hooks, and they share the session's state.
  const keyOf = (id: string) => `${ctx.preset.locate()} ${id}`

  ctx.tools.guard(async (call): Promise<Verdict | undefined> => {
    // A call comes to the guards again when it needs more access midway.
    if (runningCalls(call.agent).has(keyOf(call.id))) return undefined
    runningCalls(call.agent).set(keyOf(call.id), call)
    const outcomes = await runner.run('PreToolUse', occasion(call))
    const denial = gather(outcomes, 'block', 'failure', 'halt')
    const question = gather(outcomes, 'ask')
    const context = gather(outcomes, 'context')
    if (context) call.agent.inject(context)
    if (denial) return { kind: 'deny', reason: `A hook refused the call: ${denial}` }
    return question ? { kind: 'ask', reason: `A hook asks about ${call.name}: ${question}` } : undefined
  })

  ctx.tools.onResult(async ({ id, agent }, result): Promise<ToolResult | undefined> => {
    const call = runningCalls(agent).get(keyOf(id))
    runningCalls(agent).delete(keyOf(id))
    if (!call || !result.ok || !runner.has('PostToolUse', namesOf(call.tool))) return undefined
    const run = () => runner.run('PostToolUse', occasion(call, { tool_response: textOf(result.content) }))
    const written = call.access?.write ?? []
    const workspace = written.length > 0 ? ctx.get('workspace') : undefined
    const feedback = gather(await (workspace?.amend(written, agent, run) ?? run()), 'block', 'context')
    if (!feedback) return undefined
    return { ...result, content: [...result.content, { type: 'text', text: `\nA hook says: ${feedback}` }] }
  })
}

/** Scripts that were written for other harnesses read `file_path`, and expect it absolute. */
function inputOf({ args, access, agent }: GuardedCall): unknown {
  const [path] = [...(access?.write ?? []), ...(access?.read ?? [])]
  if (path === undefined || !isObject(args)) return args
  return { file_path: resolve(agent.session.header.cwd, expandTilde(path)), ...args }
}
