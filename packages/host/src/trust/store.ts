import { createHash } from 'node:crypto'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, readStore, writeStore } from '@tackle/plumbing'
import * as z from 'zod'
import { ConfigError } from '../errors.ts'

const VERSION = 1

/** The SHA-256 of each file, by path. */
export type Hashes = Record<string, string>

/** For each project file that the user has trusted, the hashes of it and of the files that it loads. */
export function readTrust(home: string): Map<string, Hashes> {
  const file = storeFile(home)
  if (!existsSync(file)) return new Map()
  const Store = z.object({ trusted: z.record(z.string(), z.record(z.string(), z.string())) })
  try {
    return new Map(Object.entries(readStore(file, VERSION, Store)?.trusted ?? {}))
  } catch (cause) {
    // Reading it as empty would drop the deny rules of each trusted preset.
    throw new ConfigError(`the trust store cannot be read: ${messageOf(cause)}`, { cause })
  }
}

/** Records the given files, and forgets those that map to undefined. */
export function writeTrust(home: string, changes: Map<string, Hashes | undefined>): void {
  writeStore(storeFile(home), VERSION, { trusted: Object.fromEntries([...readTrust(home), ...changes]) })
}

export function isTrustedFile(file: string, home: string): boolean {
  const recorded = readTrust(home).get(file)?.[file]
  return recorded !== undefined && recorded === hashFiles([file])[file]
}

/** Leaves out whatever is not a regular file. */
export function hashFiles(files: string[]): Hashes {
  const hash = (file: string) => createHash('sha256').update(readFileSync(file)).digest('hex')
  return Object.fromEntries(files.filter(isFile).map((file) => [file, hash(file)]))
}

/** The files that are new, gone or different. */
export function changedFiles(before: Hashes, now: Hashes): string[] {
  return Object.keys({ ...before, ...now }).filter((file) => before[file] !== now[file])
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile()
}

function storeFile(home: string): string {
  return join(home, 'trust.json')
}
