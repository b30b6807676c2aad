import { evaluate, findTasks, type Summary, summarise, type Trial } from '@tackle/eval'
import type { Answer } from '@tackle/host'
import { formatCost, ownCommand } from '@tackle/plumbing'
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags } from '../flags.ts'
import { oneLine, print, printJson, report, table } from '../output.ts'

interface EvalFlags extends Omit<Flags, 'preset' | 'model'> {
  preset?: string[]
  model?: string[]
  trials?: number
  jobs?: number
  timeout?: number
}

const DEFAULT_TIMEOUT_SECONDS = 300
const NOBODY: Answer = { choice: 'no', note: 'Nobody is there to approve it.' }

export async function evalTasks(flags: EvalFlags, paths: string[]): Promise<number> {
  const { preset = [], model = [], trials = 1, jobs = 1, timeout = DEFAULT_TIMEOUT_SECONDS, ...shared } = flags
  const tasks = await findTasks(paths)
  const times = trials === 1 ? 'once' : `${trials} times`
  report(`Running ${tasks.length} ${tasks.length === 1 ? 'task' : 'tasks'}, ${times} each.`)
  let wasAsked = false
  const refuse = () => {
    wasAsked = true
    return NOBODY
  }

  return interruptible(async (signal) => {
    const results = await evaluate(tasks, {
      presets: preset,
      models: model,
      trials,
      jobs,
      timeoutMs: timeout * 1000,
      agent: { answer: refuse, ...agentOptions(shared) },
      signal,
      onTrial: (trial, finished, total) => report(`[${finished}/${total}] ${describeTrial(trial)}`),
    })
    if (wasAsked) report('Some calls needed approval, and were refused. --yes would approve them.')
    if (flags.json) printJson({ results })
    else if (results.length > 0) print(describeResults(results))
    return results.every(({ passed }) => passed) ? EXIT.done : EXIT.failed
  })
}

function describeTrial({ passed, task, preset, model, durationMs, reason }: Trial): string {
  const line = `${passed ? 'pass' : 'FAIL'} ${task} (${preset}, ${model}, ${seconds(durationMs)})`
  return reason === undefined ? line : `${line}: ${oneLine(reason)}`
}

function describeResults(results: Trial[]): string {
  const failures = results.filter(({ passed }) => !passed).map(describeFailure)
  const heading = [
    'preset',
    'model',
    'passed',
    '95% interval',
    'steps',
    'tokens in/out',
    'cost',
    'time',
    'refused calls',
  ]
  const rows = table([heading, ...summarise(results).map(toRow)])
  return [...failures, `${rows}\nSteps, tokens, cost and time are means for one trial.`].join('\n\n')
}

function describeFailure({ task, preset, model, trial, reason, cwd, sessionId }: Trial): string {
  const folder = /^[\w/.-]+$/.test(cwd) ? cwd : `"${cwd}"`
  return [
    `FAIL ${task} (${preset}, ${model}, trial ${trial})`,
    `  ${reason}`,
    `  In the Inspector: ${ownCommand()} web --cwd ${folder}`,
    `  In the terminal:  ${ownCommand()} sessions show ${sessionId} --cwd ${folder}`,
  ].join('\n')
}

function toRow(summary: Summary): string[] {
  const { passed, trials, interval, cost } = summary
  const percent = (fraction: number) => `${Math.round(fraction * 100)}%`
  return [
    summary.preset,
    summary.model,
    `${passed}/${trials} ${percent(passed / trials)}`,
    interval.map(percent).join(' to '),
    summary.steps.toFixed(1),
    `${Math.round(summary.inputTokens)}/${Math.round(summary.outputTokens)}`,
    cost === undefined ? 'unknown' : formatCost(cost),
    seconds(summary.durationMs),
    String(summary.refusedCalls),
  ]
}

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`
}
