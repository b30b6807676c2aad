import { createReadStream, readdirSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { ConfigError } from '@tackle/host'
import { tryParseJson } from '@tackle/plumbing'
import * as z from 'zod'

const MAX_TEXT_BYTES = 100_000_000

export interface RepoFile {
  path: string
  size: number
  sha256?: string | undefined
}

/** A model's files, on a hub or in a folder. */
export interface Repo {
  name: string
  licence: string | undefined
  files: RepoFile[]
  /** The bytes of a file from `start` up to, but without, `end`. */
  read(file: RepoFile, start: number, end: number): AsyncIterable<Buffer>
}

export function folderRepo(folder: string, signal?: AbortSignal): Repo {
  return {
    name: basename(folder),
    licence: undefined,
    files: readdirSync(folder).flatMap((path) => {
      const stats = statSync(join(folder, path), { throwIfNoEntry: false })
      return stats?.isFile() ? [{ path, size: stats.size }] : []
    }),
    read: ({ path }, start, end) => createReadStream(join(folder, path), { start, end: end - 1, signal }),
  }
}

export async function readText(repo: Repo, path: string): Promise<string | undefined> {
  const file = repo.files.find((candidate) => candidate.path === path)
  if (!file?.size) return undefined
  if (file.size > MAX_TEXT_BYTES) throw cannotConvert(repo, `its ${path} is over 100 MB`)
  return new TextDecoder().decode(await buffer(repo.read(file, 0, file.size)))
}

export async function readJson<T>(repo: Repo, path: string, schema: z.ZodType<T>): Promise<T> {
  const text = await readText(repo, path)
  if (text === undefined) throw cannotConvert(repo, `it has no ${path}`)
  const { data, error } = schema.safeParse(tryParseJson(text))
  if (!error) return data
  const fault = z.prettifyError(error).replace(/\s+/g, ' ').slice(2, 200)
  throw cannotConvert(repo, `its ${path} is not as expected (${fault})`)
}

export function cannotConvert(repo: Repo, reason: string): ConfigError {
  const advice = 'Use a GGUF of this model: such repos usually end in -GGUF.'
  return new ConfigError(`${repo.name} cannot be converted: ${reason}. ${advice}`)
}
