import { setMaxListeners } from 'node:events'
import { rmSync } from 'node:fs'
import { openAgent } from '@tackle/catalog'
import type { Agent, AgentOptions } from '@tackle/host'
import { hasOwnSandbox, type Rows, sandboxRows } from './sandboxing.ts'
import type { Task } from './task.ts'
import { type Contender, runTrial, type Trial } from './trial.ts'
import { newFolder } from './workspace.ts'

interface EvalOptions {
  /** Each preset is tried with each model. An empty list stands for the default. */
  presets: string[]
  models: string[]
  trials: number
  /** How many trials run at once. */
  jobs: number
  /** For each trial, and again for its check. */
  timeoutMs: number
  /** What all the agents share, such as who answers their questions. */
  agent: AgentOptions
  signal?: AbortSignal
  onTrial?(trial: Trial, finished: number, total: number): void
}

/** Runs every trial, and gives those that finished, in the order of the plan. A fault of set-up throws before any runs. */
export async function evaluate(tasks: Task[], options: EvalOptions): Promise<Trial[]> {
  const onWarning = onceEach(options.agent.onWarning)
  const sandbox = await sandboxRows(onWarning)
  const contenders: Contender[] = []
  for (const preset of orDefault(options.presets)) {
    for (const model of orDefault(options.models)) {
      contenders.push(await tryOut({ ...options.agent, preset, model, confine: true, onWarning }, tasks, sandbox))
    }
  }
  const plan = contenders.flatMap((contender) =>
    tasks.flatMap((task) =>
      Array.from({ length: options.trials }, (_, index) => ({ task, contender, trial: index + 1 })),
    ),
  )

  const broken = new AbortController()
  const signal = AbortSignal.any([broken.signal, ...(options.signal ? [options.signal] : [])])
  setMaxListeners(0, signal)
  const results: (Trial | undefined)[] = []
  let finished = 0
  // The workers share one iterator, so each entry is taken once.
  const waiting = plan.entries()
  async function work(): Promise<void> {
    for (const [index, { task, contender, trial }] of waiting) {
      if (signal.aborted) return
      const result = await runTrial(task, contender, trial, { sandbox, signal, timeoutMs: options.timeoutMs })
      if (signal.aborted) return
      results[index] = result
      options.onTrial?.(result, ++finished, plan.length)
    }
  }
  await Promise.all(Array.from({ length: options.jobs }, () => work().catch((error) => broken.abort(error))))
  broken.signal.throwIfAborted()
  return results.filter((result) => result !== undefined)
}

/** Opens the agents that the trials will, in an empty folder, so that a bad preset, key or policy costs no request. */
async function tryOut(options: AgentOptions, tasks: Task[], sandbox: Rows): Promise<Contender> {
  const cwd = newFolder()
  const open = (policy?: string) => openAgent({ ...options, cwd, policy, throwaway: true })
  let agent: Agent | undefined
  try {
    for (const policy of new Set(tasks.flatMap((task) => task.policy ?? []))) await (await open(policy)).close()
    agent = await open()
    agent.checkModel()
    warnOfUnknownTools(agent, tasks)
    const { preset } = agent.harness.settings
    const plugins = [...(options.plugins ?? []), ...(hasOwnSandbox(preset, options.home) ? [] : sandbox)]
    return {
      preset: options.preset ?? preset,
      model: agent.model?.label ?? '',
      options: { ...options, preset, plugins },
    }
  } finally {
    await agent?.close()
    rmSync(cwd, { recursive: true, force: true })
  }
}

/** A misspelt name in `notCalls` would pass for ever. It is no error, since another of the presets may have the tool. */
function warnOfUnknownTools(agent: Agent, tasks: Task[]): void {
  for (const { name: task, expect } of tasks) {
    for (const { name, status, reason } of agent.explain([...expect.calls, ...expect.notCalls])) {
      if (status === 'unknown') agent.warn(`${task} names "${name}": ${reason}`)
    }
  }
}

function orDefault(names: string[]): (string | undefined)[] {
  return names.length > 0 ? [...new Set(names)] : [undefined]
}

/** Every trial loads its preset afresh, and would repeat that preset's warnings. */
function onceEach(warn: ((text: string) => void) | undefined): (text: string) => void {
  const given = new Set<string>()
  return (text) => {
    if (!given.has(text)) warn?.(text)
    given.add(text)
  }
}
