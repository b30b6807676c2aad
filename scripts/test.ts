// Runs every test, or those whose path contains one of the arguments.

import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'

const filters = process.argv.slice(2)
const folders = ['test', ...readdirSync('packages').map((name) => join('packages', name, 'test'))]
const files = folders
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
  .filter((file) => file.endsWith('.test.ts') && (filters.length === 0 || filters.some((part) => file.includes(part))))

// Node 20 has no globs, and exits 0 when it finds no test.
if (files.length === 0) {
  console.error(`No test file matches ${filters.join(' ')}.`)
  process.exit(1)
}
const args = ['--import', 'tsx', '--test', '--test-reporter=spec', '--test-concurrency=2', '--test-timeout=600000']
process.exit(spawnSync(process.execPath, [...args, ...files], { stdio: 'inherit' }).status ?? 1)
