import { hash } from 'node:crypto'
import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { codeOf } from './errors.ts'
import { makePrivateFolder } from './folders.ts'
import { isObject, tryParseJson } from './json.ts'

/** A short name for what is stored on behalf of a path or a secret, which gives neither away. */
export function storeKey(text: string): string {
  return hash('sha256', text).slice(0, 16)
}

/** Replaces a private JSON file. After a crash at any moment it holds the old value or the new. */
export function writeStore(file: string, version: number, value: object): void {
  makePrivateFolder(dirname(file))
  const temporary = `${file}.${process.pid}.tmp`
  writeFileSync(temporary, `${JSON.stringify({ version, ...value })}\n`, { mode: 0o600, flush: true })
  renameSync(temporary, file)
}

/** What `writeStore` wrote, or undefined if there is no file. Throws if it is damaged or from a newer release. */
export function readStore<Value>(
  file: string,
  version: number,
  schema: { safeParse(value: unknown): { data?: Value | undefined } },
): Value | undefined {
  let stored: unknown
  try {
    stored = tryParseJson(readFileSync(file, 'utf8'))
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined
    throw error
  }
  if (isObject(stored) && Number(stored.version) > version) {
    throw new Error(`${file} has version ${stored.version}, and this tackle reads ${version}. Upgrade tackle.`)
  }
  const { data } = schema.safeParse(stored)
  if (data === undefined) throw new Error(`${file} is damaged. Mend it, or delete it.`)
  return data
}
