import { type Scope, tempWorkspace } from '@tackle/testkit'
import { median, play, type Step, type Timings, times } from './play.ts'
import { type Subject, tackle } from './subjects.ts'
import { SEARCHES, sourceText, writeTree } from './trees.ts'

const SHORT_SESSION = 40
const LONG_SESSION = 210
const STARTS_IN_A_ROUND = 4

export interface Comparison {
  work: string
  /** One for each subject. */
  medians: number[]
}

/** The work on which harnesses are compared. They take turns, so that a busy moment hits all alike. */
export async function compare(t: Scope, subjects: Subject[], rounds: number, treeSize: number): Promise<Comparison[]> {
  const small = tempWorkspace(t)
  const tree = tempWorkspace(t)
  writeTree(tree, 'src', treeSize)

  async function measure(steps: Step[], workspace = small, count = rounds): Promise<Timings[][]> {
    const runs = subjects.map((): Timings[] => [])
    for (let round = 0; round < count; round++) {
      for (const [index, subject] of subjects.entries()) {
        if (steps.length > 0) small.write(Object.fromEntries(times(LONG_SESSION, (id) => [`${id}.ts`, sourceText(id)])))
        runs[index]?.push(await play(t, subject, workspace, steps))
      }
    }
    return runs
  }
  const row = (work: string, runs: Timings[][], pick: (run: Timings) => number | number[]): Comparison => ({
    work,
    medians: runs.map((own) => median(own.flatMap(pick))),
  })
  const steps = ({ stepMs }: Timings) => stepMs

  const read = (id: number) => ({ name: 'read_file', args: { path: `${id}.ts` }, expect: /value39 = / })
  const edit = (id: number) => {
    const args = { path: `${id}.ts`, old_string: 'value20 =', new_string: 'renamed =' }
    return { name: 'edit_file', args, expect: /replaced 1/i }
  }
  const echo = (id: number) => ({ name: 'bash', args: { command: `echo $((${id} + 1000))` }, expect: /^10\d\d/ })
  const grep = (id: number) => ({ name: 'grep', args: { pattern: `needle${id}x` }, expect: /\.ts:42:/ })

  // The first start fills the caches of the system and of Node.
  await measure([], small, 1)
  const starts = await measure([], small, rounds * STARTS_IN_A_ROUND)
  const long = await measure(times(LONG_SESSION, read))
  const minimal = await play(t, tackle('--preset', 'minimal'), small, [])
  return [
    row('Process start to first request (ms)', starts, ({ startMs }) => startMs),
    row('A step that reads a small file (ms)', await measure(times(SHORT_SESSION, read)), steps),
    row('A step that edits one (ms)', await measure(times(SHORT_SESSION, edit)), steps),
    row('A step that runs `echo` (ms)', await measure(times(SHORT_SESSION, echo)), steps),
    row(`grep over ${treeSize.toLocaleString('en')} files (ms)`, await measure(times(SEARCHES, grep), tree), steps),
    row('Step 200 of a session of reads (ms)', long, ({ stepMs }) => stepMs.slice(-20)),
    row('Peak memory in that session (MB)', long, ({ peakMegabytes }) => peakMegabytes),
    row('System text and tool schemas (B)', starts, ({ promptBytes }) => promptBytes),
    { work: 'The same with `minimal` (B)', medians: [minimal.promptBytes] },
  ]
}
