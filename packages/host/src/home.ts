import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

/** The folder of the user's config, presets and sessions. */
export function defaultHome(): string {
  return resolve(process.env.TACKLE_HOME || join(homedir(), '.tackle'))
}
