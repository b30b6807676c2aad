import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { catalog, productRoot } from '@tackle/catalog'
import { ConfigError } from '@tackle/host'
import { builtInPlugin, packageRootOf, readOutside } from '@tackle/host/internal'
import { ownCommand } from '@tackle/plumbing'
import { runProcess } from '@tackle/subprocess'
import { decode, didYouMean } from '@tackle/text'
import { EXIT, interruptible } from '../exit.ts'
import type { Flags } from '../flags.ts'
import { print } from '../output.ts'
import { presetInUse } from '../plugins/in-use.ts'
import { readManifest } from '../plugins/manifest.ts'

const SCRIPTS = ['smoke.ts', 'smoke.js', 'smoke.mjs', 'smoke.cjs']
const TIMEOUT_SECONDS = 300

interface Script {
  program: string
  args: string[]
  cwd: string
}

export async function smoke(flags: Flags, id?: string): Promise<number> {
  const { preset, places } = await presetInUse(flags)
  const outside = preset.rows.filter((row) => !builtInPlugin(catalog, row.name))
  const rows = outside.filter((row) => (id === undefined ? !row.disabled : row.id === id))
  if (id !== undefined && rows.length === 0) {
    const ids = outside.map((row) => row.id)
    throw new ConfigError(`no outside plugin of ${preset.name} has the id "${id}". ${didYouMean(id, ids)}`)
  }
  if (rows.length === 0) print(`The preset ${preset.name} has no outside plugins.`)

  return interruptible(async (signal) => {
    let exitCode: number = EXIT.done
    for (const row of rows) {
      const plugin = await readOutside(row, places)
      const script = plugin && findScript(plugin.entry)
      const failure = script ? await run(script, signal) : undefined
      if (!plugin) print(`${row.id}: failed: it is not installed. "${ownCommand()} plugins" gives the command.`)
      else if (!script) print(`${row.id}: no smoke script. Put smoke.ts beside its package.json.`)
      else print(`${row.id}: ${failure ? `failed (${failure})` : 'ok'}`)
      if (!plugin || failure || (!script && id !== undefined)) exitCode = EXIT.failed
    }
    return exitCode
  })
}

/** A file goes through our own loader, since an installed package has none of its development tools. */
function findScript(entry: string): Script | undefined {
  const root = packageRootOf(entry)
  const folders = [dirname(entry), ...(root ? [root] : [])]
  const file = folders.flatMap((folder) => SCRIPTS.map((name) => join(folder, name))).find((path) => existsSync(path))
  const runner = join(productRoot, 'dist', 'smoke-runner.js')
  if (file) return { program: process.execPath, args: [runner, file], cwd: dirname(file) }
  if (!root || !readManifest(root).scripts?.smoke) return undefined
  return { program: 'npm', args: ['run', '--silent', '--ignore-scripts', 'smoke'], cwd: root }
}

/** Prints the script's output. Gives how it failed, if it did. */
async function run({ program, args, cwd }: Script, signal: AbortSignal): Promise<string | undefined> {
  const result = await runProcess(program, args, { cwd, signal, timeoutMs: TIMEOUT_SECONDS * 1000 })
  for (const output of [result.stdout, result.stderr]) if (output.length > 0) print(decode(output).text)
  if (result.timedOut) return `timed out after ${TIMEOUT_SECONDS} s`
  return result.exitCode === 0 ? undefined : `exit ${result.exitCode ?? result.signal}`
}
