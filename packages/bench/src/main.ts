import { availableParallelism, cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { smoke } from '@tackle/testkit'
import { findCodex } from './codex.ts'
import { type Comparison, compare } from './compare.ts'
import { installedMegabytes } from './installed.ts'
import { largeInputs } from './large.ts'
import { type Cost, costsAt } from './scale.ts'
import { pi } from './subjects.ts'

const ROUNDS = 5

await smoke(async (t) => {
  const { values } = parseArgs({
    options: {
      peer: { type: 'string' },
      rounds: { type: 'string', default: String(ROUNDS) },
      scale: { type: 'boolean' },
      local: { type: 'boolean' },
    },
  })
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error('--rounds takes a whole number, 1 or more.')
  const peers = values.peer === undefined ? {} : { pi: pi(values.peer), codex: findCodex(values.peer) }
  console.log(`Medians on Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`)
  if (values.local) return benchLocalModel(Number(values.rounds))

  const installed: Comparison = { work: 'Installed, without extras (MB)', ours: installedMegabytes() }
  const comparisons = [...(await compare(t, peers, Number(values.rounds))), installed]
  printTable(
    ['Work', 'tackle', 'Peer', 'Its figure', 'Ratio'],
    comparisons.map(({ work, ours, peer }) => {
      const theirs = peer ? [peer[0], figure(peer[1]), (ours / peer[1]).toFixed(2)] : ['', '', '']
      return [work, figure(ours), ...theirs]
    }),
  )

  const cells = (cost: Cost | undefined) =>
    cost ? [figure(cost.ms), cost.megabytes ? figure(cost.megabytes) : ''] : []
  printTable(
    ['Work', 'ms', 'Peak MB'],
    (await largeInputs(t)).map((cost) => [cost.work, ...cells(cost)]),
  )
  if (!values.scale) return

  const costs = await costsAt(t, 1)
  const tenfold = await costsAt(t, 10)
  printTable(
    ['Work', 'ms', 'Peak MB', 'ms at 10 times the size', 'Peak MB'],
    costs.map((cost, index) => [cost.work, ...cells(cost), ...cells(tenfold[index])]),
  )
})

/** It needs the real model. */
async function benchLocalModel(rounds: number): Promise<void> {
  const { compareWithBare, everydayJobs } = await import('./local.ts')
  const { ours, bare } = compareWithBare(rounds)
  printTable(
    ['Work', 'tackle', 'Bare node-llama-cpp', 'Ratio'],
    [['A warm run with local/smollm2, ms', figure(ours), figure(bare), (ours / bare).toFixed(2)]],
  )
  const { passed, total } = everydayJobs()
  printTable(
    ['Work', 'Finished'],
    [['Everyday jobs on the preset small', `${passed} of ${total} (${Math.round((passed / total) * 100)}%)`]],
  )
}

function figure(value: number): string {
  return value.toLocaleString('en', { maximumFractionDigits: value < 20 ? 1 : 0 })
}

function printTable(heading: string[], rows: string[][]): void {
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`
  console.log(['', line(heading), `|${'---|'.repeat(heading.length)}`, ...rows.map(line)].join('\n'))
}
