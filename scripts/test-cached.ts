// Runs each package's tests through turbo, which replays a pass whose inputs have not changed. Arguments go to turbo.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { stripVTControlCharacters } from 'node:util'
import { STAMP, stampOf } from './test-inputs.ts'

const folders = ['.', ...readdirSync('packages').map((name) => join('packages', name))]
for (const folder of folders.filter((path) => existsSync(join(path, 'test')))) {
  writeFileSync(join(folder, 'test', STAMP), stampOf(folder))
}

const options = ['--continue', '--concurrency=2', '--log-order=grouped', '--log-prefix=none', '--ui=stream']
const turbo = spawn(
  process.execPath,
  ['node_modules/turbo/bin/turbo', 'run', 'test', 'test:root', ...options, ...process.argv.slice(2)],
  { stdio: ['ignore', 'pipe', 'inherit'] },
)
const closed = once(turbo, 'close')
const totals = { passed: 0, failed: 0, replayed: 0 }
for await (const line of createInterface({ input: turbo.stdout })) {
  console.log(line)
  const text = stripVTControlCharacters(line)
  if (text.startsWith('cache hit')) totals.replayed++
  const [, outcome, count] = /^ℹ (pass|fail|cancelled) (\d+)$/.exec(text) ?? []
  if (outcome) totals[outcome === 'pass' ? 'passed' : 'failed'] += Number(count)
}
const [code] = await closed
if (totals.replayed > 0) {
  console.log(`${totals.replayed} packages import nothing that has changed, so their last pass was replayed.`)
  console.log('They may still load a changed plugin through a preset. To run them all: npm test -- --force')
}
// A package that breaks before it reports its tests counts as one failure.
console.log(`${totals.passed} passed, ${totals.failed || (code === 0 ? 0 : 1)} failed`)
process.exitCode = code ?? 1
