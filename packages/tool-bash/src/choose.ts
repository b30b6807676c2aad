import { accessSync, constants, statSync } from 'node:fs'
import { posix, win32 } from 'node:path'

/** `powershell` is Windows PowerShell 5.1, and `pwsh` is PowerShell 7. */
export type ShellKind = 'bash' | 'sh' | 'pwsh' | 'powershell'

export interface ShellProgram {
  kind: ShellKind
  path: string
  platform: NodeJS.Platform
}

export interface Machine {
  platform: NodeJS.Platform
  env: NodeJS.ProcessEnv
  isProgram(path: string): boolean
}

const KINDS = new Map<string, ShellKind>([
  ['bash', 'bash'],
  ['sh', 'sh'],
  ['dash', 'sh'],
  ['ash', 'sh'],
  ['pwsh', 'pwsh'],
  ['powershell', 'powershell'],
])

/** These start WSL, whose files and programs are not the ones that the other tools see. */
const WSL_LAUNCHER = /\\(system32|sysnative|windowsapps)\\bash\.exe$/i

/** The shell that commands would run in. `wanted` is a name or an absolute path. Throws with the cause and the fix. */
export function chooseShell(wanted?: string, machine: Machine = thisMachine()): ShellProgram {
  const { platform } = machine
  const defaults = platform === 'win32' ? ['bash', 'pwsh', 'powershell'] : ['bash', 'sh']
  for (const name of wanted === undefined ? defaults : [wanted]) {
    const kind = KINDS.get(win32.basename(name.toLowerCase(), '.exe'))
    if (!kind) {
      throw new Error(`the shell "${name}" is not supported. Name one of ${[...KINDS.keys()].join(', ')}, or its path.`)
    }
    const places = platform === 'win32' ? windowsPlaces(name, machine.env) : unixPlaces(name, machine.env)
    const path = places.find((place) => !WSL_LAUNCHER.test(place) && machine.isProgram(place))
    if (path) return { kind, path, platform }
  }
  const missing = wanted === undefined ? `no shell was found (${defaults.join(', ')})` : `"${wanted}" was not found`
  const wsl = platform === 'win32' ? " WSL's bash.exe does not count." : ''
  throw new Error(`${missing}.${wsl} Install it, or set "shell" in the tool-bash row to the absolute path of a shell.`)
}

function unixPlaces(name: string, env: NodeJS.ProcessEnv): string[] {
  if (name.includes('/')) return posix.isAbsolute(name) ? [name] : []
  const folders = [...(env.PATH ?? '').split(':'), '/bin', '/usr/bin']
  return folders.filter(posix.isAbsolute).map((folder) => posix.join(folder, name))
}

function windowsPlaces(name: string, env: NodeJS.ProcessEnv): string[] {
  if (/[\\/]/.test(name)) return win32.isAbsolute(name) ? [win32.normalize(name)] : []
  const program = `${win32.basename(name.toLowerCase(), '.exe')}.exe`
  const onPath = (env.PATH ?? env.Path ?? '').split(';').filter(win32.isAbsolute)
  const under = (base: string | undefined, folder: string) => (base ? [win32.join(base, folder)] : [])
  const folders: Record<string, string[]> = {
    'bash.exe': [
      // Git's installer puts only Git\cmd on the PATH.
      ...onPath.filter((folder) => /\\cmd\\?$/i.test(folder)).flatMap((folder) => under(folder, '..\\bin')),
      ...under(env.ProgramFiles, 'Git\\bin'),
      ...under(env['ProgramFiles(x86)'], 'Git\\bin'),
      ...under(env.LOCALAPPDATA, 'Programs\\Git\\bin'),
      ...onPath,
    ],
    'pwsh.exe': [...onPath, ...under(env.ProgramFiles, 'PowerShell\\7')],
    'powershell.exe': [...onPath, ...under(env.SystemRoot, 'System32\\WindowsPowerShell\\v1.0')],
  }
  return (folders[program] ?? onPath).map((folder) => win32.join(folder, program))
}

function thisMachine(): Machine {
  return { platform: process.platform, env: process.env, isProgram }
}

function isProgram(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false
    accessSync(path, constants.X_OK)
    return true
  } catch {
    return false
  }
}
