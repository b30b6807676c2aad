// What every npm script runs: installs when the lock file has changed, builds when a source has, then does the task.
// It is JavaScript because it runs before anything is installed. Set-up output goes to stderr.

import { spawn, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { constants } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { restoreGlobalFolder } from './git-install.mjs'

const root = fileURLToPath(new URL('..', import.meta.url))
const [task = '', ...args] = process.argv.slice(2)
const NESTED = 'TACKLE_BOOTSTRAPPING'

// Inherited from `npm install -g`, these would send the nested install elsewhere or leave out the build tools.
const INHERITED = /^npm_config_(global|location|prefix|omit|include|production)$/i
const setUpEnv = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
  [NESTED]: '1',
  TURBO_TELEMETRY_DISABLED: '1',
}

/** @type {Record<string, () => void>} */
const TASKS = {
  start: () => handOver([join(root, 'dist/tackle.cjs'), ...args], process.env.INIT_CWD),
  test() {
    // A run that is given words is small, and CI trusts no cache.
    const isDirect = args.length > 0 ? !args[0]?.startsWith('--') : Boolean(process.env.CI)
    if (isDirect) handOver(['--import', 'tsx', 'scripts/test.ts', ...args])
    else pnpm(['exec', 'node', '--import', 'tsx', 'scripts/test-cached.ts', ...args], 1)
  },
  bench: () => handOver(['--import', 'tsx', 'packages/bench/src/main.ts', ...args]),
  build() {},
  prepare: restoreGlobalFolder,
  refresh() {
    pnpm(['exec', 'biome', 'check', '--write'], 2)
    run(process.execPath, ['--import', 'tsx', 'scripts/reference.ts'], 2)
    build()
    run(process.execPath, ['--import', 'tsx', 'scripts/surface/record.ts'], 2)
  },
  smoke() {
    const filters = args.map((name) => `--filter=@tackle/${name.replace('@tackle/', '')}`)
    pnpm(['exec', 'turbo', 'run', 'smoke', '--log-order=grouped', ...filters], 1)
  },
  dependency() {
    const [name, ...specs] = args
    if (specs.length > 0)
      return pnpm([`--filter=@tackle/${name}`, '--fail-if-no-match', 'add', '--save-exact', ...specs], 1)
    console.error('Name a package and what it needs: npm run dependency -- tool-web turndown@7')
    process.exit(2)
  },
  check() {
    pnpm(['exec', 'biome', 'check', '--error-on-warnings'], 1)
    pnpm(['exec', 'tsc', '-p', 'scripts'], 1)
    pnpm(['exec', 'turbo', 'run', 'typecheck'], 1)
    run(process.execPath, ['--import', 'tsx', 'scripts/reference.ts', '--check'], 1)
  },
}

// `pnpm install` runs the root's prepare script again.
if (task === 'prepare' && process.env[NESTED]) process.exit(0)
requireNode()
if (task === 'refresh') pnpm(['install', '--no-frozen-lockfile', '--prefer-offline'], 2)
whenChanged('node_modules/.installed', hashOf([readFileSync(join(root, 'pnpm-lock.yaml'))]), () => {
  pnpm(['install', '--frozen-lockfile', '--prod=false', '--config.confirmModulesPurge=false'], 2)
})
if (task !== 'check' && task !== 'refresh') build()
TASKS[task]?.()

function build() {
  const sources = ['package.json', 'pnpm-lock.yaml', 'packages', 'presets', 'scripts'].flatMap((name) =>
    stamps(join(root, name)),
  )
  whenChanged('dist/.built', hashOf(sources), () => run(process.execPath, ['--import', 'tsx', 'scripts/bundle.ts'], 2))
}

function requireNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major > 20 || (major === 20 && minor >= 19)) return
  console.error(`tackle needs Node 20.19 or newer, and this is ${process.version}. Install a newer Node.`)
  process.exit(2)
}

/** @param {string} marker @param {string} hash @param {() => void} work */
function whenChanged(marker, hash, work) {
  const path = join(root, marker)
  if (existsSync(path) && readFileSync(path, 'utf8') === hash) return
  work()
  writeFileSync(path, hash)
}

/** @param {string} path @returns {string[]} */
function stamps(path) {
  const stats = statSync(path)
  if (!stats.isDirectory()) return [`${path} ${stats.size} ${stats.mtimeMs}`]
  const names = readdirSync(path).filter((name) => !['node_modules', 'test', '.turbo'].includes(name))
  return names.flatMap((name) => stamps(join(path, name)))
}

/** @param {(string | Buffer)[]} parts */
function hashOf(parts) {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest('hex')
}

/** @param {string[]} pnpmArgs @param {1 | 2} output */
function pnpm(pnpmArgs, output) {
  const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
  run('npx', ['--yes', packageManager, ...pnpmArgs], output)
}

/** @param {string} command @param {string[]} commandArgs @param {1 | 2} output */
function run(command, commandArgs, output) {
  // On Windows npx is a batch file, which only a shell can start.
  const shell = process.platform === 'win32' && command === 'npx'
  const { status, error } = spawnSync(command, commandArgs, {
    cwd: root,
    env: setUpEnv,
    shell,
    stdio: ['ignore', output, 2],
  })
  if (error) console.error(`Cannot run ${command}: ${error.message}. Install Node with npm.`)
  if (status !== 0) process.exit(status ?? 1)
}

/** Runs Node in our place. @param {string[]} nodeArgs */
function handOver(nodeArgs, cwd = root) {
  const child = spawn(process.execPath, nodeArgs, { cwd, stdio: 'inherit' })
  // A terminal sends Ctrl-C to the child itself, and passing it on would count as a second one.
  process.on('SIGINT', () => {})
  process.on('SIGTERM', () => child.kill('SIGTERM'))
  child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code))
}
