import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { readStore, storeKey, writeStore } from '@tackle/plumbing'
import * as z from 'zod'
import type { Session } from '../session/session.ts'
import type { Connection, ModelAdapter } from './adapter.ts'
import { factsSchema } from './config.ts'
import type { FactsTable, ModelFacts } from './facts.ts'

const VERSION = 1
const DAY_MS = 24 * 60 * 60 * 1000
const TIMEOUT_MS = 15_000
/** How long the end of a session waits for an answer. */
const GRACE_MS = 500

interface Entry {
  askedAt: number
  models: FactsTable
}

/** What servers have said of their models, kept in one file for each. */
export class ServerFacts {
  private readonly folder: string
  private readonly entries = new Map<string, Entry>()

  constructor(home: string) {
    this.folder = join(home, 'cache', 'model-facts')
  }

  modelsAt(baseUrl: string): FactsTable {
    return this.entryOf(baseUrl).models
  }

  of({ baseUrl, provider, model }: Omit<Connection, 'apiKey'>): ModelFacts {
    const models = this.modelsAt(baseUrl)
    if (Object.hasOwn(models, model.name)) return models[model.name] ?? {}
    // A self-hosted server with one model answers to any name.
    const [only, another] = provider.keyOptional ? Object.values(models) : []
    return (!another && only) || {}
  }

  isDue(baseUrl: string): boolean {
    const isOld = () => Math.abs(Date.now() - this.entryOf(baseUrl).askedAt) >= DAY_MS
    if (!isOld()) return false
    // Another process may have asked meanwhile.
    const stored = readEntry(this.fileOf(baseUrl))
    if (stored.askedAt > 0) this.entries.set(baseUrl, stored)
    return isOld()
  }

  /** A try that fails counts for the day too, and the earlier answer stands. */
  async ask(adapter: ModelAdapter, connection: Connection, signal: AbortSignal): Promise<void> {
    const { baseUrl } = connection
    if (!adapter.describeModels) return
    // In memory alone for now, since a write would hold up the request that this goes beside.
    this.entries.set(baseUrl, { askedAt: Date.now(), models: this.modelsAt(baseUrl) })
    const deadline = AbortSignal.timeout(TIMEOUT_MS)
    try {
      this.store(baseUrl, await adapter.describeModels(connection, AbortSignal.any([signal, deadline])))
    } catch (error) {
      this.store(baseUrl, this.modelsAt(baseUrl))
      throw deadline.aborted ? new Error(`No answer came within ${TIMEOUT_MS / 1000} s.`) : error
    }
  }

  /** Asks beside a request, which never waits for it. A failure changes nothing. */
  askInBackground(adapter: ModelAdapter, connection: Connection, session: Session): void {
    if (!connection.baseUrl || !adapter.describeModels || !this.isDue(connection.baseUrl)) return
    const controller = new AbortController()
    const asking = this.ask(adapter, connection, controller.signal).catch(() => {})
    // A short run would otherwise never learn anything.
    const waitBriefly = async () => {
      const timer = setTimeout(() => controller.abort(), GRACE_MS)
      await asking
      clearTimeout(timer)
    }
    session.state(`models/lookup/${randomUUID()}`, () => asking, waitBriefly)
  }

  private entryOf(baseUrl: string): Entry {
    const entry = this.entries.get(baseUrl) ?? readEntry(this.fileOf(baseUrl))
    this.entries.set(baseUrl, entry)
    return entry
  }

  private store(baseUrl: string, models: FactsTable): void {
    const entry = { askedAt: Date.now(), models }
    this.entries.set(baseUrl, entry)
    try {
      writeStore(this.fileOf(baseUrl), VERSION, entry)
    } catch {
      // With a read-only home the answer lasts as long as the process.
    }
  }

  /** Named by a hash, since an address may hold a password. */
  private fileOf(baseUrl: string): string {
    return join(this.folder, `${storeKey(baseUrl.replace(/\/+$/, ''))}.json`)
  }
}

/** A file that is damaged, or of another version, is as good as none. */
function readEntry(file: string): Entry {
  const none = { askedAt: 0, models: {} }
  if (!existsSync(file)) return none
  const schema = z.object({ askedAt: z.number(), models: z.record(z.string(), z.lazy(factsSchema)) })
  try {
    // It is read once, so compiling a fast path for it costs more than it saves.
    return readStore(file, VERSION, { safeParse: (value) => schema.safeParse(value, { jitless: true }) }) ?? none
  } catch {
    return none
  }
}
