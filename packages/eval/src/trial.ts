import { openAgent } from '@tackle/catalog'
import type { Agent, AgentOptions, Context, TurnResult, Usage } from '@tackle/host'
import { judgeAnswer, judgeCalls, judgeCheck, judgeFiles, type MadeCall } from './judge.ts'
import type { Rows } from './sandboxing.ts'
import type { Task } from './task.ts'
import { empty, fill, newFolder } from './workspace.ts'

const REFUSALS = new Set(['unknown_tool', 'invalid_arguments', 'denied', 'not_approved'])

/** A preset and a model to measure. */
export interface Contender {
  /** As they are shown. */
  preset: string
  model: string
  options: AgentOptions
}

interface TrialSetting {
  /** What a check runs under. */
  sandbox: Rows
  timeoutMs: number
  signal: AbortSignal
}

/** One try at a task. */
export interface Trial {
  task: string
  preset: string
  model: string
  /** From 1. */
  trial: number
  passed: boolean
  reason?: string | undefined
  sessionId: string
  /** The session's working folder. It keeps its files if the trial failed. */
  cwd: string
  steps: number
  usage: Usage
  durationMs: number
  /** Calls that were not let run: to no tool, with bad arguments, denied or not approved. */
  refusedCalls: number
}

export async function runTrial(task: Task, contender: Contender, trial: number, setting: TrialSetting): Promise<Trial> {
  const cwd = newFolder()
  fill(cwd, task)
  const made: MadeCall[] = []
  const plugins = [...(contender.options.plugins ?? []), { id: 'eval-calls', plugin: callRecorder(made) }]
  const agent = await openAgent({ ...contender.options, cwd, policy: task.policy, plugins })
  const wanted = { calls: realNames(agent, task.expect.calls), notCalls: realNames(agent, task.expect.notCalls) }

  const startedAt = performance.now()
  let turn: TurnResult
  try {
    turn = await sendInTime(agent, task.prompt, setting)
  } finally {
    // Before the judging, so that no job of the model's is still changing the files.
    await agent.close()
  }
  const durationMs = Math.round(performance.now() - startedAt)

  const { answer, files, check } = task.expect
  let reason = turn.error ?? judgeCalls(wanted, made) ?? judgeAnswer(answer, turn.text) ?? judgeFiles(files, cwd)
  if (reason === undefined && check !== undefined) {
    const { home, onWarning } = contender.options
    const place = { cwd, home, onWarning, plugins: setting.sandbox }
    reason = await judgeCheck(check, place, setting.signal, setting.timeoutMs)
  }
  if (reason === undefined) empty(cwd)
  return {
    task: task.name,
    preset: contender.preset,
    model: contender.model,
    trial,
    passed: reason === undefined,
    reason,
    sessionId: agent.session.header.id,
    cwd,
    steps: turn.steps,
    usage: turn.usage,
    durationMs,
    refusedCalls: made.filter(({ error }) => error && REFUSALS.has(error)).length,
  }
}

/** A hook sees the calls of subagents and of code too. */
function callRecorder(made: MadeCall[]) {
  return {
    inject: ['tools'],
    apply: (ctx: Context) => {
      ctx.tools.onResult(
        ({ name }, result) => void made.push({ name, error: result.ok ? undefined : result.error.code }),
      )
    },
  }
}

/** A task may name a tool as a policy may, by an alias or in another letter case. */
function realNames(agent: Agent, names: string[]): string[] {
  return agent.explain(names).map(({ name }) => name)
}

/** A turn that is not done has an `error`. */
async function sendInTime(agent: Agent, prompt: string, { signal, timeoutMs }: TrialSetting): Promise<TurnResult> {
  const timer = setTimeout(() => agent.cancel(), timeoutMs)
  const turn = await agent.send(prompt, { signal }).result
  clearTimeout(timer)
  return turn.outcome === 'cancelled' ? { ...turn, error: `it ran past the time limit of ${timeoutMs / 1000} s` } : turn
}
