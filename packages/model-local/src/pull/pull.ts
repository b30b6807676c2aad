import { rmSync, statfsSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'
import { codeOf, makePrivateFolder, tryLock } from '@tackle/plumbing'
import { planConversion } from '../convert/convert.ts'
import { formatSize } from '../size.ts'
import type { ModelRecord, ModelStore, StoredModel } from '../store.ts'
import { chooseGguf } from './choose.ts'
import type { Repo, RepoFile } from './repo.ts'
import { checkpointFile, type Output, PIECE_BYTES, piecesOf, sizeOf, transfer } from './transfer.ts'

const DEFAULT_QUANT = 'Q8_0'

/** What a pull would do. */
export interface PullPlan {
  repo: Repo
  record: ModelRecord
  downloadBytes: number
  isConverted: boolean
  outputs: Output[]
}

export async function planPull(repo: Repo, wanted: string | undefined): Promise<PullPlan> {
  const gguf = chooseGguf(repo, wanted)
  const quant = gguf?.quant ?? wanted?.toUpperCase() ?? DEFAULT_QUANT
  const outputs = gguf ? gguf.files.map(copyOf) : [await planConversion(repo, quant)]
  const file = outputs[0]?.name ?? ''
  return {
    repo,
    record: { version: 1, repo: repo.name, quant, licence: repo.licence, file, size: sizeOf(outputs) },
    downloadBytes: outputs.reduce((sum, output) => sum + sourceBytes(output), 0),
    isConverted: !gguf,
    outputs,
  }
}

/** Carries out a plan, going on from any earlier try. `onRead` gets the bytes of the download that are done. */
export async function pull(plan: PullPlan, store: ModelStore, onRead: (bytes: number) => void): Promise<StoredModel> {
  const { repo, record, outputs } = plan
  const folder = store.partialFolder(record)
  makePrivateFolder(folder)
  const lock = tryLock(folder)
  if ('owner' in lock) throw new Error(`${repo.name} is being pulled by ${lock.owner}. Wait for that to end.`)
  try {
    requireSpace(plan, folder)
    let done = 0
    for (const output of outputs) {
      await transfer(repo, output, folder, (bytes) => onRead(done + bytes))
      done += sourceBytes(output)
    }
    for (const output of outputs) rmSync(checkpointFile(output, folder))
  } catch (error) {
    const isFull = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(error) ?? '')
    throw isFull ? noSpace(plan, folder) : error
  } finally {
    lock.release()
  }
  return store.commit(record)
}

function copyOf(file: RepoFile): Output {
  return {
    // The name comes from the hub, and must not lead out of the folder on any system.
    name: posix.basename(file.path).replace(/[^\w.-]/g, '_'),
    size: file.size,
    header: new Uint8Array(),
    sources: [{ file, pieces: piecesOf(file.size, PIECE_BYTES, (bytes) => bytes) }],
  }
}

function sourceBytes({ sources }: Output): number {
  return sizeOf(sources.map(({ file }) => file))
}

function requireSpace(plan: PullPlan, folder: string): void {
  const written = plan.outputs.flatMap(({ name }) => statSync(join(folder, name), { throwIfNoEntry: false }) ?? [])
  const { bavail, bsize } = statfsSync(folder)
  if (bavail * bsize < plan.record.size - sizeOf(written)) throw noSpace(plan, folder)
}

function noSpace({ repo, record }: PullPlan, folder: string): Error {
  const advice = 'Free some space and run the command again to go on, or set TACKLE_HOME to another disk.'
  return new Error(`${repo.name} needs ${formatSize(record.size)}, and the disk of ${folder} has too little. ${advice}`)
}
