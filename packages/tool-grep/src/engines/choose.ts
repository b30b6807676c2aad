import { execFile } from 'node:child_process'
import { accessSync, constants, existsSync } from 'node:fs'
import { delimiter, isAbsolute, join } from 'node:path'
import { promisify } from 'node:util'

export type EngineSetting = 'auto' | 'ripgrep' | 'builtin'
export type EngineChoice = { name: 'ripgrep'; path: string; version: string } | { name: 'builtin' }

const OLDEST_RIPGREP = 13
const PROBE_TIMEOUT_MS = 10_000

/** Says which engine grep would run. Throws if the setting demands ripgrep and none runs. */
export async function chooseEngine(setting: EngineSetting = 'auto', places?: string[]): Promise<EngineChoice> {
  if (setting === 'builtin') return { name: 'builtin' }
  for (const path of places ?? (await placesOfRipgrep())) {
    const version = existsSync(path) ? await versionOf(path) : undefined
    if (version && Number.parseInt(version, 10) >= OLDEST_RIPGREP) return { name: 'ripgrep', path, version }
  }
  if (setting === 'auto') return { name: 'builtin' }
  throw new Error(
    `grep is set to "engine: ripgrep", but no ripgrep ${OLDEST_RIPGREP} or newer runs here. ` +
      'Put rg on PATH, or set "engine: auto" in the tool-grep row.',
  )
}

/** The path of the ripgrep for a search, or undefined for the built-in engine. */
export async function findRipgrep(setting: EngineSetting): Promise<string | undefined> {
  // Ours needs no trial run: should it fail to start, the search reads every file itself. Windows has more ways to fail.
  const [packaged] = setting === 'auto' && process.platform !== 'win32' ? await packagedRipgrep() : []
  if (packaged && canRun(packaged)) return packaged
  const choice = await chooseEngine(setting)
  return choice.name === 'ripgrep' ? choice.path : undefined
}

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return true
  } catch {
    return false
  }
}

function packagedRipgrep(): Promise<string[]> {
  // The import throws on a platform for which the package has no binary.
  return import('@vscode/ripgrep').then(
    ({ rgPath }) => [rgPath],
    () => [],
  )
}

async function placesOfRipgrep(): Promise<string[]> {
  const packaged = await packagedRipgrep()
  // A relative entry would run whatever is called rg in the folder that is searched.
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder))
  return [...packaged, ...folders.map((folder) => join(folder, process.platform === 'win32' ? 'rg.exe' : 'rg'))]
}

async function versionOf(path: string): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(path, ['--version'], { timeout: PROBE_TIMEOUT_MS, windowsHide: true })
    return /^ripgrep (\S+)/.exec(stdout)?.[1]
  } catch {
    return undefined
  }
}
