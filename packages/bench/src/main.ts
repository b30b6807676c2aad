import { availableParallelism, cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { smoke } from '@tackle/testkit'
import { compare } from './compare.ts'
import { type Cost, costsAt } from './scale.ts'
import { pi, tackle } from './subjects.ts'

const ROUNDS = 5
const TREE_SIZE = 10_000

await smoke(async (t) => {
  const { values } = parseArgs({ options: { peer: { type: 'string' }, scale: { type: 'boolean' } } })
  const peers = values.peer === undefined ? [] : [pi(values.peer)]
  console.log(`Medians on Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`)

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

function figure(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: value < 20 ? 1 : 0 })
}

function printTable(heading: string[], rows: string[][]): void {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`
  console.log(['', line(heading), `|${'---|'.repeat(heading.length)}`, ...rows.map(line)].join('\n'))
}
