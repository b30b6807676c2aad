import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { readStore, storeKey, writeStore } from '@tackle/plumbing'
import * as z from 'zod'

const VERSION = 1

const Contact = z.object({
  name: z.string(),
  type: z.string(),
  /** The last message that was taken, or the last answer to a poll. */
  lastGoodAt: z.string().optional(),
  /** What has gone wrong since. */
  problem: z.string().optional(),
})

export type Contact = z.output<typeof Contact>

interface Places {
  home: string
  cwd: string
}

export function channelsFolder({ home, cwd }: Places): string {
  return join(home, 'channels', storeKey(cwd))
}

/** How each destination that this folder has used last fared. */
export function readContacts(places: Places): Contact[] {
  const folder = join(channelsFolder(places), 'contacts')
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : []
  const contacts = names.flatMap((name) => readStore(join(folder, name), VERSION, Contact) ?? [])
  return contacts.sort((a, b) => a.name.localeCompare(b.name))
}

export function recordContact(places: Places, { name, type }: Contact, problem?: string): void {
  const file = join(channelsFolder(places), 'contacts', `${storeKey(name)}.json`)
  const lastGoodAt = problem ? readStore(file, VERSION, Contact)?.lastGoodAt : new Date().toISOString()
  writeStore(file, VERSION, { name, type, lastGoodAt, problem } satisfies Contact)
}
