import { once } from 'node:events'
import { type Scope, tempWorkspace } from '@tackle/testkit'
import { codexStartMs } from './codex.ts'
import { median, play, type Step, start, type Timings, times } from './play.ts'
import { type Subject, tackle } from './subjects.ts'

const STARTS_IN_A_ROUND = 5
const MIXED_FILES = 20
const LONG_SESSION = 200
const LATE_STEPS = 20
const TREE_SIZE = 10_000
const SEARCHES = 7

/** About 1.4 KB of code. */
const SOURCE = times(40, (line) => `export const value${line} = compute(${line});\n`).join('')

export interface Comparison {
  work: string
  ours: number
  /** The peer's name and its figure. */
  peer?: [string, number] | undefined
}

export interface Peers {
  pi?: Subject | undefined
  /** The path of its program. */
  codex?: string | undefined
}

const read = (id: number): Step => ({ name: 'read_file', args: { path: `src/${id}.ts` }, expect: /value39 = / })
const edit = (id: number): Step => {
  const args = { path: `src/${id}.ts`, old_string: `file-${id}.`, new_string: 'done' }
  return { name: 'edit_file', args, expect: /replaced 1/i }
}
const echo = (id: number): Step => ({ name: 'bash', args: { command: `echo $((${id} + 100))` }, expect: /^1\d\d/ })
const grep = (id: number): Step => {
  return { name: 'grep', args: { pattern: `needle-${id + 1}77\\.`, path: 'tree' }, expect: /\d77\.ts:121:/ }
}

/** The work on which harnesses are compared. They take turns, so that a busy moment hits all alike. */
export async function compare(t: Scope, { pi, codex }: Peers, rounds: number): Promise<Comparison[]> {
  const workspace = tempWorkspace(t)
  const sources = Object.fromEntries(times(LONG_SESSION, (id) => [`src/${id}.ts`, `// file-${id}.\n${SOURCE}`]))

  async function measure(steps: Step[], count = rounds): Promise<Timings[][]> {
    const subjects = pi ? [tackle(), pi] : [tackle()]
    const runs = subjects.map((): Timings[] => [])
    for (let round = 0; round < count; round++) {
      for (const [index, subject] of subjects.entries()) {
        if (steps.length > 0) workspace.write(sources)
        runs[index]?.push(await play(t, subject, workspace, steps))
      }
    }
    return runs
  }
  function row(work: string, [ours = [], theirs]: Timings[][], pick: (run: Timings) => number | number[]): Comparison {
    return { work, ours: median(ours.flatMap(pick)), peer: theirs && ['pi', median(theirs.flatMap(pick))] }
  }
  async function startBeside(name: string, startMs: () => Promise<number>): Promise<Comparison> {
    const [ours, theirs]: [number[], number[]] = [[], []]
    await startMs()
    for (let round = 0; round < rounds * STARTS_IN_A_ROUND; round++) {
      ours.push((await play(t, tackle(), workspace, [])).startMs)
      theirs.push(await startMs())
    }
    return { work: 'Start to first request (ms)', ours: median(ours), peer: [name, median(theirs)] }
  }
  async function bareNodeMs(): Promise<number> {
    const startedAt = performance.now()
    await once(start(process.execPath, ['-e', ''], workspace), 'exit')
    return performance.now() - startedAt
  }

  // The first start fills the caches of the system and of each harness. The folder is still empty.
  const empty = await measure([], 1)
  const minimal = await play(t, tackle('--preset', 'minimal'), workspace, [])
  workspace.write(sources)
  const starts = [
    row('Start to first request (ms)', await measure([], rounds * STARTS_IN_A_ROUND), ({ startMs }) => startMs),
    ...(codex ? [await startBeside('Codex', () => codexStartMs(codex, workspace))] : []),
    await startBeside('Node, with nothing to run', bareNodeMs),
  ]
  const mixed = await measure(times(MIXED_FILES, (id) => [read(id), edit(id), echo(id)]).flat())
  const everyThird = (first: number) => (run: Timings) => run.stepMs.filter((_, index) => index % 3 === first)
  const long = await measure(times(LONG_SESSION, read))
  for (let id = 0; id < TREE_SIZE; id++) {
    workspace.write({ [`tree/${id % 100}/${id}.ts`]: `${SOURCE.repeat(3)}// needle-${id}.\n` })
  }
  const searches = await measure(times(SEARCHES, grep))
  return [
    ...starts,
    row('A step that reads a small file (ms)', mixed, everyThird(0)),
    row('A step that edits one (ms)', mixed, everyThird(1)),
    row('A step that runs `echo` (ms)', mixed, everyThird(2)),
    row('grep for a regular expression in 10,000 files (ms)', searches, ({ stepMs }) => stepMs),
    row('Step 200 of a session of reads (ms)', long, ({ stepMs }) => stepMs.slice(-LATE_STEPS)),
    row('Peak memory in that session (MB)', long, ({ peakMegabytes }) => peakMegabytes),
    row('System text and tool schemas (B)', empty, ({ promptBytes }) => promptBytes),
    { work: 'The same with `minimal` (B)', ours: minimal.promptBytes },
  ]
}
