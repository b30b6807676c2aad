// What `tackle` runs. It loads each part of the command with V8's code cache, which Node 20 has no switch for.

const fs: typeof import('node:fs') = require('node:fs')
const { basename, dirname, join }: typeof import('node:path') = require('node:path')
const { pathToFileURL }: typeof import('node:url') = require('node:url')
const { Script }: typeof import('node:vm') = require('node:vm')

/** The hash of command.cjs, set by the bundler: V8 itself compares only the length of the source. */
declare const COMMAND_HASH: string
/** Where each part begins and ends in command.cjs, by its name. */
declare const RANGES_JSON: string

const command = join(__dirname, 'command.cjs')
const commandUrl = pathToFileURL(command).href
const descriptor = fs.openSync(command, 'r')
const ranges: Record<string, [number, number]> = JSON.parse(RANGES_JSON)
const cacheFolder = `command-${COMMAND_HASH}-${process.versions.v8}-${process.arch}.cache`
const modules = new Map<string, { exports: unknown }>()
const uncached = new Map<string, InstanceType<typeof Script>>()

const start: Record<string, (() => unknown) | undefined> = Object(loadPart('start'))
// A cache holds only the functions that have run, so that of the start is saved after a whole task.
if (process.argv[2] !== 'run') uncached.delete('start')
process.on('exit', (code) => {
  if (code !== 0) return
  for (const [name, script] of uncached) {
    const isSaved = saveCache(besideCommand(name), script)
    if (!isSaved) saveCache(inHome(name), script, 0o700)
  }
})
load('./main.js')

/** The `require` of every part. */
function load(name: string): unknown {
  return name.startsWith('./') ? (start[name]?.() ?? loadPart(name)) : require(name)
}

function loadPart(name: string): unknown {
  const known = modules.get(name)
  if (known) return known.exports
  const module = { exports: {} }
  compile(name).runInThisContext()(load, module, module.exports, commandUrl)
  modules.set(name, module)
  return module.exports
}

function compile(name: string): InstanceType<typeof Script> {
  const [from = 0, to = 0] = ranges[name] ?? []
  const bytes = Buffer.allocUnsafe(to - from)
  fs.readSync(descriptor, bytes, 0, bytes.length, from)
  const cachedData = readCache(besideCommand(name)) ?? readCache(inHome(name))
  // The bundler keeps it to ASCII, which spares the decoding.
  const script = new Script(bytes.toString('latin1'), {
    filename: `${command}#${basename(name)}`,
    cachedData,
  })
  if (!cachedData) uncached.set(name, script)
  return script
}

function besideCommand(name: string): string {
  return join(__dirname, cacheFolder, `${name}.cache`)
}

function inHome(name: string): string {
  const home = process.env.TACKLE_HOME || join(require('node:os').homedir(), '.tackle')
  return join(home, 'cache', cacheFolder, `${name}.cache`)
}

function readCache(path: string): Buffer | undefined {
  try {
    return fs.readFileSync(path)
  } catch {
    // It may not be there yet, or be another user's.
    return undefined
  }
}

function saveCache(path: string, script: InstanceType<typeof Script>, mode?: number): boolean {
  try {
    fs.mkdirSync(dirname(path), { recursive: true, mode })
    fs.writeFileSync(`${path}.${process.pid}`, script.createCachedData())
    fs.renameSync(`${path}.${process.pid}`, path)
    return true
  } catch {
    // The install may belong to another user. Without a cache the command is only slower.
    return false
  }
}
