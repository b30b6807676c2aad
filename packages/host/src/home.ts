import { mkdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

/** The folder of the user's config, presets and sessions. */
export function defaultHome(): string {
  return resolve(process.env.TACKLE_HOME || join(homedir(), '.tackle'))
}

/** Creates a folder and its parents, open to this user alone. */
export function makePrivateFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 })
  return path
}

export function expandTilde(path: string): string {
  return /^~(?:$|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : path
}
