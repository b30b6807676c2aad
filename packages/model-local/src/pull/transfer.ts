import { constants, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { type FileHandle, open } from 'node:fs/promises'
import { join } from 'node:path'
import { tryParseJson } from '@tackle/plumbing'
import { createSHA256, sha256 } from 'hash-wasm'
import * as z from 'zod'
import type { Repo, RepoFile } from './repo.ts'

/** How much of a file is in memory at once. */
export const PIECE_BYTES = 4 * 1024 * 1024
const CHECKPOINT_BYTES = 8 * PIECE_BYTES

/** The next `size` bytes of a source, and what is written for them. */
export interface Piece {
  size: number
  convert(bytes: Buffer): Uint8Array
}

/** A file to make: `header`, and then the pieces of each source in turn, which cover that source whole. */
export interface Output {
  name: string
  size: number
  header: Uint8Array
  sources: { file: RepoFile; pieces: Piece[] }[]
}

/** How far an output has come. A converted source is not kept, so its hash so far has to be. */
const Checkpoint = z.object({
  version: z.literal(1),
  plan: z.string(),
  source: z.int(),
  piece: z.int(),
  written: z.int(),
  hash: z.string().optional(),
})
type Checkpoint = z.output<typeof Checkpoint>

export function piecesOf(size: number, step: number, convert: Piece['convert']): Piece[] {
  const count = Math.ceil(size / step)
  return Array.from({ length: count }, (_, index) => ({ size: Math.min(step, size - index * step), convert }))
}

export function checkpointFile(output: Output, folder: string): string {
  return join(folder, `${output.name}.progress`)
}

/** Writes an output into `folder`, from where an earlier try stopped. `onRead` gets the source bytes done. */
export async function transfer(repo: Repo, output: Output, folder: string, onRead: (bytes: number) => void) {
  const journal = checkpointFile(output, folder)
  const target = await open(join(folder, output.name), constants.O_RDWR | constants.O_CREAT, 0o600)
  try {
    const at = await startingPoint(output, journal, (await target.stat()).size)
    const save = async () => {
      await target.datasync()
      writeFileSync(`${journal}.new`, JSON.stringify(at))
      renameSync(`${journal}.new`, journal)
    }
    await target.truncate(at.written)
    if (at.written === 0) at.written = await writeAt(target, output.header, 0)
    const hash = await createSHA256()
    let done = sizeOf(output.sources.slice(0, at.source).map(({ file }) => file))

    for (const { file, pieces } of output.sources.slice(at.source)) {
      const start = sizeOf(pieces.slice(0, at.piece))
      if (at.hash) hash.load(Buffer.from(at.hash, 'base64'))
      else hash.init()
      done += start
      let savedAt = done
      for await (const [piece, bytes] of cut(repo.read(file, start, file.size), pieces.slice(at.piece))) {
        if (file.sha256) hash.update(bytes)
        at.written += await writeAt(target, piece.convert(bytes), at.written)
        at.piece++
        done += piece.size
        onRead(done)
        if (done - savedAt < CHECKPOINT_BYTES || at.piece === pieces.length) continue
        at.hash = Buffer.from(hash.save()).toString('base64')
        savedAt = done
        await save()
      }
      if (at.piece < pieces.length || (file.sha256 && hash.digest() !== file.sha256)) {
        rmSync(folder, { recursive: true, force: true })
        const fault = `${file.path} does not match the size or SHA-256 hash that its repo lists`
        throw new Error(`${fault}, so nothing was kept. Try again, or from another mirror.`)
      }
      Object.assign(at, { source: at.source + 1, piece: 0, hash: undefined })
      await save()
    }
  } finally {
    await target.close()
  }
}

export function sizeOf(items: { size: number }[]): number {
  return items.reduce((sum, { size }) => sum + size, 0)
}

async function startingPoint(output: Output, journal: string, sizeOnDisk: number): Promise<Checkpoint> {
  const sources = JSON.stringify(output.sources.map(({ file, pieces }) => [file, pieces.length]))
  const plan = await sha256(Buffer.concat([output.header, Buffer.from(sources)]))
  const saved = existsSync(journal) ? Checkpoint.safeParse(tryParseJson(readFileSync(journal, 'utf8'))).data : undefined
  if (saved?.plan === plan && saved.written <= sizeOnDisk) return saved
  rmSync(journal, { force: true })
  return { version: 1, plan, source: 0, piece: 0, written: 0 }
}

/** A write may be short, as on a disk that is filling up. */
async function writeAt(file: FileHandle, bytes: Uint8Array, position: number): Promise<number> {
  for (let done = 0; done < bytes.length; ) {
    done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten
  }
  return bytes.length
}

/** Regroups a stream into pieces. Each buffer is a new one, so typed arrays can lie over it. */
async function* cut(chunks: AsyncIterable<Buffer>, pieces: Piece[]): AsyncIterable<[Piece, Buffer]> {
  let index = 0
  let bytes: Buffer | undefined
  let filled = 0
  for await (const chunk of chunks) {
    for (let used = 0, piece = pieces[index]; piece && used < chunk.length; piece = pieces[index]) {
      bytes ??= Buffer.allocUnsafeSlow(piece.size)
      const copied = chunk.copy(bytes, filled, used)
      used += copied
      filled += copied
      if (filled < piece.size) break
      yield [piece, bytes]
      index++
      bytes = undefined
      filled = 0
    }
  }
}
