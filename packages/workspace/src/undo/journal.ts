import { appendFileSync, existsSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Agent } from '@tackle/host'
import { makePrivateFolder } from '@tackle/plumbing'
import { formatBytes } from '@tackle/text'
import { explainFailure } from '../failures.ts'
import { hashOf } from '../seen.ts'
import type { Step } from '../write/plan.ts'
import {
  type Entry,
  formatEntries,
  JOURNAL,
  readEntries,
  sizeOfTurn,
  storedTurns,
  turnFolder,
  VERSION,
} from './store.ts'
import { isSweepDue, sweep } from './sweep.ts'

/** For each session. The oldest turns make way for the newest. */
const LIMITS = { turns: 50, bytes: 256 * 1024 * 1024 }
const SWEEP_EVERY_BYTES = 16 * 1024 * 1024

/** The journal of the running turn. What a subagent changes belongs to the turn of the session at the top. */
export function journalOf(agent: Agent, home: string): Journal {
  if (agent.parent) return journalOf(agent.parent, home)
  const { session } = agent
  const open = session.state<{ journal?: Journal }>('workspace.journal', () => ({}))
  // An undo rewrites or removes the file, and then what is known of it here no longer holds.
  if (open.journal?.turn !== session.turn || open.journal.isOutdated())
    open.journal = new Journal({ sessionFolder: session.folder(), home }, session.turn)
  return open.journal
}

/** Keeps what is needed to undo one turn. */
export class Journal {
  readonly turn: number
  private readonly home: string
  private readonly folder: string
  private readonly file: string
  private readonly limits: typeof LIMITS
  /** The newest first. */
  private readonly olderTurns: { folder: string; bytes: number }[]
  /** The hash that each file was last left with. */
  private readonly left: Map<string, string | null>
  private length: number
  private bytes: number

  constructor({ sessionFolder, home }: { sessionFolder: string; home: string }, turn: number, limits = LIMITS) {
    this.home = home
    this.turn = turn
    this.limits = limits
    this.folder = turnFolder(sessionFolder, 'undo', turn)
    this.file = join(this.folder, JOURNAL)
    const entries = readEntries(this.folder)
    const turns = storedTurns(sessionFolder).map((folder) => ({ folder, bytes: sizeOfTurn(folder) }))
    this.left = new Map(entries.map(({ path, after }) => [path, after]))
    this.length = Buffer.byteLength(formatEntries(entries))
    this.bytes = turns.find(({ folder }) => folder === this.folder)?.bytes ?? 0
    this.olderTurns = turns.filter(({ folder }) => folder !== this.folder)
  }

  isOutdated(): boolean {
    return (statSync(this.file, { throwIfNoEntry: false })?.size ?? 0) !== this.length
  }

  /** Whether this turn's last write to a file left it with this hash. */
  hasLeft(real: string, hash: string): boolean {
    return this.left.get(real) === hash
  }

  /** Call it before the writes. What it returns takes the record back, for when they fail. */
  save(steps: readonly (Step & { folders: string[] })[]): () => void {
    const copies = new Map<string, Buffer>()
    const entries = steps.flatMap(({ path, before, after, like, folders }): Entry[] => {
      const entry = {
        version: VERSION,
        path: path.real,
        before: null,
        after: after ? hashOf(after) : null,
        folders,
      } as const
      if (!before) return [entry]
      const hash = hashOf(before.bytes)
      // What this turn itself wrote is never restored, so it needs no copy.
      if (this.left.get(path.real) !== hash && !existsSync(join(this.folder, hash))) copies.set(hash, before.bytes)
      const { mode, uid, gid } = before.stats
      const change = { ...entry, before: { hash, mode, uid, gid } }
      // A file that another is moved onto counts as deleted first, so that it gets its own mode back.
      return like && after ? [{ ...change, after: null }, entry] : [change]
    })
    const lines = Buffer.from(formatEntries(entries))
    this.makeRoom([...copies.values()].reduce((sum, copy) => sum + copy.length, lines.length))
    const { length } = this
    this.store(copies, lines)
    for (const { path, after } of entries) this.left.set(path, after)
    return () => truncateSync(this.file, length)
  }

  private store(copies: Map<string, Buffer>, lines: Buffer): void {
    const unfinished = join(this.folder, 'copy.tmp')
    try {
      makePrivateFolder(this.folder)
      for (const [hash, bytes] of copies) {
        writeFileSync(unfinished, bytes, { mode: 0o600 })
        renameSync(unfinished, join(this.folder, hash))
      }
      if (this.isOutdated()) truncateSync(this.file, this.length)
      appendFileSync(this.file, lines, { mode: 0o600 })
      this.length += lines.length
    } catch (error) {
      if (existsSync(unfinished)) rmSync(unfinished)
      throw new Error(`${explainFailure(error, 'save the undo copy in', this.folder).message} Nothing was changed.`)
    }
  }

  private makeRoom(more: number): void {
    if (this.bytes + more > this.limits.bytes) {
      const limit = formatBytes(this.limits.bytes)
      throw new Error(`One turn can change at most ${limit} of files, so that it can be undone. Go on in a new turn.`)
    }
    const isLarge = (this.bytes % SWEEP_EVERY_BYTES) + more >= SWEEP_EVERY_BYTES
    if (isLarge || (this.bytes === 0 && isSweepDue(this.home))) sweep(this.home)
    this.bytes += more
    const total = () => this.olderTurns.reduce((sum, { bytes }) => sum + bytes, this.bytes)
    while (this.olderTurns.length >= this.limits.turns || total() > this.limits.bytes) {
      for (const { folder } of this.olderTurns.splice(-1)) rmSync(folder, { recursive: true, force: true })
    }
  }
}
