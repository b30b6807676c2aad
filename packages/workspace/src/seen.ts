import { createHash } from 'node:crypto'
import type { Session } from '@tackle/host'
import * as z from 'zod'

const PLUGIN = 'workspace'

/** What a session last knew of a file. */
export interface Sighting {
  hash: string
  encoding: string
  /** The encoding was given in a call, not detected. */
  isOverride: boolean
}

export function hashOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex')
}

export function lastSeen(session: Session, real: string): Sighting | undefined {
  return sightings(session).get(real)
}

/** The encodings that were given in calls, by real path. */
export function overridesOf(session: Session): Map<string, string> {
  const overridden = [...sightings(session)].filter(([, { isOverride }]) => isOverride)
  return new Map(overridden.map(([real, { encoding }]) => [real, encoding]))
}

/** Logged too, so that a resumed session still knows what it saw. */
export function noteSeen(session: Session, real: string, sighting: Sighting): void {
  const last = lastSeen(session, real)
  const { hash, encoding, isOverride } = sighting
  if (last?.hash === hash && last.encoding === encoding && last.isOverride === isOverride) return
  sightings(session).set(real, sighting)
  try {
    session.record(PLUGIN, { version: 1, path: real, hash, encoding, isOverride })
  } catch {
    // A write that has landed must not be reported as failed. The host reports a log that it cannot write.
  }
}

function sightings(session: Session): Map<string, Sighting> {
  return session.state(`${PLUGIN}.seen`, () => {
    const records = session.events.filter((event) => event.type === 'plugin').filter(({ plugin }) => plugin === PLUGIN)
    return new Map(records.length > 0 ? parseRecords(records.map(({ data }) => data)) : [])
  })
}

function parseRecords(records: unknown[]): [string, Sighting][] {
  const shape = { version: z.literal(1), path: z.string(), hash: z.string(), encoding: z.string() }
  const schema = z.object({ ...shape, isOverride: z.boolean() })
  return records.flatMap((record) => {
    const { data } = schema.safeParse(record)
    return data ? [[data.path, data]] : []
  })
}
