import { readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, makePrivateFolder, messageOf, tryParseJson } from '@tackle/plumbing'
import * as z from 'zod'

const VERSION = 1
const MAX_ENTRIES = 500
/** A longer one, which is a paste, is kept only until the chat ends. */
const MAX_STORED_LENGTH = 4000

const Stored = z.object({ version: z.number(), entries: z.array(z.string()).catch([]) })

/** What the user has entered, in this chat and earlier ones. */
export class InputHistory {
  /** Oldest first. */
  entries: string[] = []
  private readonly home: string
  private readonly file: string
  private readonly warn: (text: string) => void
  private isStoring = true

  constructor(home: string, warn: (text: string) => void) {
    this.home = home
    this.file = join(home, 'input-history.json')
    this.warn = warn
    this.guarded(() => {
      this.entries = this.read()
    })
  }

  /** As in a shell, an entry that starts with a space is not stored. */
  add(entry: string): void {
    this.entries = withEntry(this.entries, entry)
    if (entry.startsWith(' ') || entry.length > MAX_STORED_LENGTH) return
    this.guarded(() => {
      // Read again, since another chat may have added to it.
      const stored = { version: VERSION, entries: withEntry(this.read(), entry) }
      const temporary = join(makePrivateFolder(this.home), `.input-history-${process.pid}`)
      writeFileSync(temporary, JSON.stringify(stored), { mode: 0o600 })
      renameSync(temporary, this.file)
    })
  }

  private read(): string[] {
    try {
      const { data } = Stored.safeParse(tryParseJson(readFileSync(this.file, 'utf8')))
      if (data && data.version > VERSION) throw new Error('a newer tackle wrote it')
      return data?.entries.slice(-MAX_ENTRIES) ?? []
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return []
      throw error
    }
  }

  private guarded(work: () => void): void {
    try {
      if (this.isStoring) work()
    } catch (error) {
      this.isStoring = false
      this.warn(`Input history is not being saved to ${this.file}: ${messageOf(error)}`)
    }
  }
}

function withEntry(entries: string[], entry: string): string[] {
  return [...entries.filter((other) => other !== entry), entry].slice(-MAX_ENTRIES)
}
