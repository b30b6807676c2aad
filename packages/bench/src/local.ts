import { spawnSync } from 'node:child_process'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { productRoot } from '@tackle/catalog'
import { resolveExtra } from '@tackle/extras'
import type { SessionEvent, Usage } from '@tackle/host'
import { defaultHome } from '@tackle/host/internal'
import { requireModel } from '@tackle/model-local/manage'
import { median } from './play.ts'

const MODEL = 'smollm2'
const PROMPT = 'How much memory and disk space is free?'
const LIMITS = ['--max-steps', '8', '--timeout', '150']
const BIN = join(productRoot, 'dist', 'tackle.cjs')
const JOBS = fileURLToPath(new URL('../jobs', import.meta.url))

/** Loads the model, and for each step reads as many tokens as were not cached and writes as many as were written. */
const BARE = `
const { library, modelPath, threads, steps } = JSON.parse(process.argv[1])
// The library tests its binary in a fork, which would inherit this script's flags.
process.execArgv = []
const { getLlama } = await import(library)
const llama = await getLlama({ build: 'never', gpu: false })
const model = await llama.loadModel({ modelPath })
const context = await model.createContext({ contextSize: 8192, threads: Math.min(threads, llama.cpuMathCores) })
const sequence = context.getSequence()
for (const { input, cached, output } of steps) {
  let written = 0
  const tokens = Array.from({ length: input - cached }, (_, i) => 1000 + i)
  // The token that ends a reply is not counted as output.
  for await (const _ of sequence.evaluate(tokens, { yieldEogToken: true })) if (written++ === output) break
}
process.exit()`

/** A warm run of the README's first command, and bare node-llama-cpp on the same work, in milliseconds. */
export function compareWithBare(rounds: number): { ours: number; bare: number } {
  const command = [BIN, 'run', '--model', `local/${MODEL}`, '--download', '--json', PROMPT]
  timed(command)
  const home = defaultHome()
  const setting = {
    library: resolveExtra('local', 'node-llama-cpp', home),
    modelPath: requireModel(MODEL, home).path,
    threads: availableParallelism(),
  }
  const runs = Array.from({ length: rounds }, () => {
    const ours = timed(command)
    const bare = timed(['--input-type=module', '-e', BARE, JSON.stringify({ ...setting, steps: stepsOf(ours.stdout) })])
    return { ours: ours.ms, bare: bare.ms }
  })
  return { ours: median(runs.map(({ ours }) => ours)), bare: median(runs.map(({ bare }) => bare)) }
}

/** How many of the everyday jobs `small` finishes. */
export function everydayJobs(): { passed: number; total: number } {
  const args = [BIN, 'eval', JOBS, '--model', `local/${MODEL}`, '--preset', 'small', '--yes', '--json', ...LIMITS]
  const { stdout } = spawnSync(process.execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })
  const { results }: { results: { passed: boolean }[] } = JSON.parse(stdout)
  return { passed: results.filter(({ passed }) => passed).length, total: results.length }
}

function timed(args: string[]): { ms: number; stdout: string } {
  const start = performance.now()
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  if (status !== 0) throw new Error(`A run exited with ${status}: ${stderr}`)
  return { ms: performance.now() - start, stdout }
}

function stepsOf(jsonLines: string): Usage[] {
  const events = jsonLines
    .trim()
    .split('\n')
    .map((line): SessionEvent => JSON.parse(line))
  return events.flatMap((event) => (event.type === 'assistant' ? event.usage : []))
}
