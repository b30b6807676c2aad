import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makePrivateFolder, tryParseJson } from '@tackle/plumbing'
import type { LlamaContextSequence } from 'node-llama-cpp'
import * as z from 'zod'

/** Fewer tokens than this are evaluated about as fast as a state is read or written. */
export const WORTHWHILE_TOKENS = 64

const Index = z.object({ version: z.literal(1), tokens: z.array(z.number()) })

type Sequence = Pick<LlamaContextSequence, 'contextTokens' | 'saveStateToFile' | 'loadStateFromFile' | 'clearHistory'>

function sharedLength(a: readonly number[], b: readonly number[]): number {
  const index = a.findIndex((token, position) => token !== b[position])
  return index === -1 ? a.length : index
}

/** Evaluated prompts on disk: llama.cpp's state, with its tokens in a file beside it. The least recently used go first. */
export class PrefixCache {
  private readonly folder: string
  private readonly owner: string
  private readonly maxBytes: number

  /** A state can crash any model but its own, so `identity` must change whenever the model or the runtime does. */
  constructor(folder: string, identity: string, maxBytes: number) {
    this.folder = folder
    this.owner = digest(identity)
    this.maxBytes = maxBytes
  }

  /** Loads the state that has most of `prompt`, if that is more than the sequence has. */
  async restore(sequence: Sequence, prompt: readonly number[]): Promise<void> {
    const [best] = this.states()
      .map(({ file, tokens }) => ({ file, shared: sharedLength(tokens, prompt) }))
      .sort((a, b) => b.shared - a.shared)
    if (!best || best.shared < sharedLength(sequence.contextTokens, prompt) + WORTHWHILE_TOKENS) return
    try {
      utimesSync(best.file, new Date(), new Date())
      await sequence.loadStateFromFile(best.file, { acceptRisk: true })
    } catch {
      remove(best.file)
      await sequence.clearHistory()
    }
  }

  /** The cache only saves time, so a full or read-only disk must not fail the request. */
  async save(sequence: Sequence): Promise<void> {
    if (this.maxBytes === 0) return
    const tokens = sequence.contextTokens
    const file = join(this.folder, `${this.owner}-${digest(tokens.join())}.state`)
    const draft = `${file}.${process.pid}.state`
    try {
      makePrivateFolder(this.folder)
      await sequence.saveStateToFile(draft)
      renameSync(draft, file)
      writeFileSync(indexOf(file), JSON.stringify({ version: 1, tokens }))
      this.evict()
    } catch {
      remove(draft)
    }
  }

  private states(): { file: string; tokens: number[] }[] {
    return this.files(`${this.owner}-`).flatMap((file) => {
      try {
        return [{ file, tokens: Index.parse(tryParseJson(readFileSync(indexOf(file), 'utf8'))).tokens }]
      } catch {
        return []
      }
    })
  }

  private evict(): void {
    const newestFirst = this.files('')
      .map((file) => ({ file, stats: statSync(file) }))
      .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)
    let kept = 0
    for (const { file, stats } of newestFirst) {
      if (kept + stats.size > this.maxBytes) remove(file)
      else kept += stats.size
    }
  }

  private files(start: string): string[] {
    try {
      const names = readdirSync(this.folder).filter((name) => name.startsWith(start) && name.endsWith('.state'))
      return names.map((name) => join(this.folder, name))
    } catch {
      return []
    }
  }
}

function indexOf(state: string): string {
  return `${state}.json`
}

function remove(state: string): void {
  try {
    for (const file of [indexOf(state), state]) rmSync(file, { force: true })
  } catch {
    // Where nothing can be removed, nothing can be added either.
  }
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16)
}
