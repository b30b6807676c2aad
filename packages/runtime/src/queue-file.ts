import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Content } from '@tackle/host'
import { redact } from '@tackle/host/internal'
import { readStore, writeStore } from '@tackle/plumbing'
import * as z from 'zod'

const VERSION = 1

/** What waits in a session, kept beside its log so that it outlasts the process. */
interface SavedQueue {
  entries: { id: string; content: Content[] }[]
  /** Chosen for the next turn. */
  model?: string | undefined
}

const fileOf = (sessionFolder: string) => join(sessionFolder, 'queue.json')

export function readQueue(sessionFolder: string): SavedQueue | undefined {
  if (!existsSync(fileOf(sessionFolder))) return undefined
  const text = z.object({ type: z.literal('text'), text: z.string() })
  const image = z.object({ type: z.literal('image'), mimeType: z.string(), data: z.string() })
  const entry = z.object({ id: z.string(), content: z.array(z.union([text, image])) })
  return readStore(fileOf(sessionFolder), VERSION, z.object({ entries: z.array(entry), model: z.string().optional() }))
}

/** As in the log, no API key is stored. */
export function writeQueue(sessionFolder: string, queue: SavedQueue, secrets: readonly string[]): void {
  if (queue.entries.length === 0 && queue.model === undefined) rmSync(fileOf(sessionFolder), { force: true })
  else writeStore(fileOf(sessionFolder), VERSION, JSON.parse(redact(JSON.stringify(queue), secrets)))
}
