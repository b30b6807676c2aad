import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readStore, writeStore } from '@tackle/plumbing'
import * as z from 'zod'
import { ConfigError } from '../errors.ts'

const VERSION = 1
const FILE = 'title.json'
const MAX_LENGTH = 200

/** The name is kept beside the log, so that a list need not read a log to its end. */
export function readTitle(folder: string): string | undefined {
  const file = join(folder, FILE)
  try {
    return existsSync(file) ? readStore(file, VERSION, z.object({ title: z.string() }))?.title : undefined
  } catch {
    // The first message serves as well, and a new name mends the file.
    return undefined
  }
}

export function writeTitle(folder: string, text: string): void {
  const title = text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
  if (title === '' || [...title].length > MAX_LENGTH) {
    throw new ConfigError(`a session's name has 1 to ${MAX_LENGTH} characters.`)
  }
  writeStore(join(folder, FILE), VERSION, { title: title.toWellFormed() })
}
