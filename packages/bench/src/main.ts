import { availableParallelism, cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { smoke } from '@tackle/testkit'
import { compare } from './compare.ts'
import { type Cost, costsAt } from './scale.ts'
import { pi, tackle } from './subjects.ts'

const ROUNDS = 5
const TREE_SIZE = 10_000

await smoke(async (t) => {
  const { values } = parseArgs({
    options: { peer: { type: 'string' }, scale: { type: 'boolean' }, local: { type: 'boolean' } },
  })
  const peers = values.peer === undefined ? [] : [pi(values.peer)]
  console.log(`Medians on Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`)
  if (values.local) return benchLocalModel()

  const comparisons = await compare(t, [tackle(), ...peers], ROUNDS, TREE_SIZE)
  printTable(
    ['Work', 'tackle', ...peers.flatMap(({ name }) => [name, 'Ratio'])],
    comparisons.map(({ work, medians: [ours = 0, theirs] }) => {
      const peer = theirs === undefined ? ['', ''] : [figure(theirs), (ours / theirs).toFixed(2)]
      return [work, figure(ours), ...(peers.length > 0 ? peer : [])]
    }),
  )

  const costs = await costsAt(t, 1)
  const tenfold = values.scale ? await costsAt(t, 10) : []
  const cells = (cost: Cost | undefined) =>
    cost ? [figure(cost.ms), cost.megabytes ? figure(cost.megabytes) : ''] : []
  printTable(
    ['Work', 'ms', 'Peak MB', ...(values.scale ? ['ms at 10 times the size', 'Peak MB'] : [])],
    costs.map((cost, index) => [cost.work, ...cells(cost), ...cells(tenfold[index])]),
  )
})

/** It needs the real model, and takes a quarter of an hour on two cores. */
async function benchLocalModel(): Promise<void> {
  const { compareWithBare, everydayJobs } = await import('./local.ts')
  const { ours, bare } = compareWithBare(ROUNDS)
  printTable(
    ['Work', 'tackle', 'Bare node-llama-cpp', 'Ratio', 'Goal'],
    [['A warm run with local/smollm2, ms', figure(ours), figure(bare), (ours / bare).toFixed(2), '1.2']],
  )
  const { passed, total } = everydayJobs()
  printTable(
    ['Work', 'Finished', 'Goal'],
    [['Everyday jobs on the preset small', `${passed} of ${total} (${Math.round((passed / total) * 100)}%)`, '85%']],
  )
}

function figure(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: value < 20 ? 1 : 0 })
}

function printTable(heading: string[], rows: string[][]): void {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`
  console.log(['', line(heading), `|${'---|'.repeat(heading.length)}`, ...rows.map(line)].join('\n'))
}
