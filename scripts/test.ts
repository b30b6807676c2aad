// Runs every test, or those whose path contains one of the arguments. From a package's folder, it runs that package's.

import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const isRootAlone = process.argv[2] === '--root'
const ownPackage = isRootAlone ? '.' : relative(root, process.cwd())
process.chdir(root)

const filters = process.argv.slice(isRootAlone ? 3 : 2)
const packages = ownPackage ? [ownPackage] : ['.', ...readdirSync('packages').map((name) => join('packages', name))]
const files = packages
  .map((folder) => join(folder, 'test'))
  .filter((folder) => existsSync(folder))
  .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
  .filter((file) => file.endsWith('.test.ts') && (filters.length === 0 || filters.some((part) => file.includes(part))))

// Node 20 has no globs, and exits 0 when it finds no test.
if (files.length === 0) {
  console.error(`No test file matches ${filters.join(' ')}.`)
  process.exit(1)
}
// Some tests start the built command. Under turbo it has been built already.
const mayBeStale = ownPackage && !process.env.TURBO_HASH
if (mayBeStale && spawnSync(process.execPath, ['scripts/bootstrap.mjs', 'build'], { stdio: 'inherit' }).status !== 0) {
  process.exit(1)
}
// Some tests install the checkout, which must not take itself for a nested install.
delete process.env.TACKLE_BOOTSTRAPPING
const args = ['--import', 'tsx', '--test', '--test-reporter=spec', '--test-concurrency=2', '--test-timeout=600000']
process.exit(spawnSync(process.execPath, [...args, ...files], { stdio: 'inherit' }).status ?? 1)
