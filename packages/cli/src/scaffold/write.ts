import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname, isAbsolute, join, relative } from 'node:path'
import { ConfigError } from '@tackle/host'

const MAX_NAME_LENGTH = 48

export function requireName(name: string, kind: string): void {
  if (/^[a-z][a-z\d]*([-_][a-z\d]+)*$/.test(name) && name.length <= MAX_NAME_LENGTH) return
  const rule = `Use up to ${MAX_NAME_LENGTH} lower-case letters, digits and hyphens, as in disk-usage`
  throw new ConfigError(`"${name}" cannot name a ${kind}. ${rule}; choose the folder with --dir.`)
}

export function writeNewFolder(folder: string, files: Record<string, string>): void {
  if (existsSync(folder) && !(statSync(folder).isDirectory() && readdirSync(folder).every((name) => name === '.git'))) {
    throw new ConfigError(
      `${folder} already exists and is not empty; nothing was written. Choose another name or --dir.`,
    )
  }
  for (const [name, text] of Object.entries(files)) writeNewFile(join(folder, name), text)
}

export function writeNewFile(file: string, text: string): void {
  if (existsSync(file))
    throw new ConfigError(`${file} already exists; nothing was written. Edit it, or choose another name.`)
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text, { flag: 'wx' })
}

/** A path as the user would type it from here. */
export function forShell(path: string): string {
  const near = relative('.', path).replaceAll('\\', '/')
  const shown = near.startsWith('..') || isAbsolute(near) ? path : `./${near}`
  return /^[\p{L}\p{N}_./:-]+$/u.test(shown) ? shown : `'${shown.replaceAll("'", `'\\''`)}'`
}
