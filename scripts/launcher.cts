// What `tackle` runs. It loads the command with V8's code cache, which Node 20 has no switch for.

const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync }: typeof import('node:fs') = require('node:fs')
const { dirname, join }: typeof import('node:path') = require('node:path')
const { Script }: typeof import('node:vm') = require('node:vm')

/** The hash of command.cjs, set by the bundler: V8 itself compares only the length of the source. */
declare const COMMAND_HASH: string

const command = join(__dirname, 'command.cjs')
const name = `command-${COMMAND_HASH}-${process.versions.v8}-${process.arch}.cache`
const places = () => [
  join(__dirname, name),
  join(process.env.TACKLE_HOME || join(require('node:os').homedir(), '.tackle'), 'cache', name),
]

const cache = existsSync(join(__dirname, name)) ? join(__dirname, name) : places().find(existsSync)
// The bundler keeps it to ASCII, which spares the decoding of megabytes at each start.
const source = readFileSync(command, 'latin1')
const script = new Script(source, { filename: command, cachedData: cache ? readFileSync(cache) : undefined })

// The cache holds only the functions that have run, so it is saved after a whole task.
if (!cache && process.argv[2] === 'run') process.on('exit', (code) => code === 0 && places().some(saveCache))
script.runInThisContext()(require, command)

function saveCache(path: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    writeFileSync(`${path}.${process.pid}`, script.createCachedData())
    renameSync(`${path}.${process.pid}`, path)
    return true
  } catch {
    // The install may belong to another user. Without a cache the command is only slower.
    return false
  }
}
