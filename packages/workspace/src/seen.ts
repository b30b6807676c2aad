import { hash as digest } from 'node:crypto'
import type { Session } from '@tackle/host'
import * as z from 'zod'

const PLUGIN = 'workspace'

/** The first and the last line of a stretch, from 1. */
export type Lines = [number, number]

/** What a session last knew of a file. */
export interface Sighting {
  hash: string
  encoding: string
  /** The encoding was given in a call, not detected. */
  isOverride: boolean
  /** Another encoding that the file may as well be in. */
  rival?: string | undefined
  /** The lines that the session has not been shown. Absent if it has neither read nor written the file. */
  unread?: Lines[] | undefined
}

export function hashOf(bytes: Uint8Array): string {
  return digest('sha256', bytes)
}

export function lastSeen(session: Session, real: string): Sighting | undefined {
  return sightings(session).get(real)
}

/** The encodings that were given in calls, by real path. */
export function overridesOf(session: Session): Map<string, string> {
  const overridden = [...sightings(session)].filter(([, { isOverride }]) => isOverride)
  return new Map(overridden.map(([real, { encoding }]) => [real, encoding]))
}

/** Notes a read of some of a file's `total` lines. Earlier reads of the same bytes still count. */
export function noteRead(session: Session, real: string, sighting: Sighting, read: Lines, total: number): void {
  const last = lastSeen(session, real)
  const before: Lines[] = (last?.hash === sighting.hash && last.unread) || [[1, total]]
  const unread = before.flatMap(([first, end]): Lines[] => [
    [first, Math.min(end, read[0] - 1)],
    [Math.max(first, read[1] + 1), Math.min(end, total)],
  ])
  noteSeen(session, real, { ...sighting, unread: unread.filter(([first, end]) => first <= end) })
}

/** Where the unread lines may be, once an edit somewhere has added `growth` lines. */
export function shiftUnread(unread: Lines[] | undefined, growth: number): Lines[] | undefined {
  return unread?.map(([first, last]) => [Math.max(1, first + Math.min(0, growth)), last + Math.max(0, growth)])
}

/** Logged too, so that a resumed session still knows what it saw. */
export function noteSeen(
  session: Session,
  real: string,
  { hash, encoding, isOverride, rival, unread }: Sighting,
): void {
  const sighting = { hash, encoding, isOverride, rival, unread }
  if (JSON.stringify(lastSeen(session, real)) === JSON.stringify(sighting)) return
  sightings(session).set(real, sighting)
  try {
    session.record(PLUGIN, { version: 1, path: real, ...sighting })
  } catch {
    // A write that has landed must not be reported as failed. The host reports a log that it cannot write.
  }
}

function sightings(session: Session): Map<string, Sighting> {
  return session.state(`${PLUGIN}.seen`, () => {
    const seen = new Map<string, Sighting>()
    let schema: ReturnType<typeof recordSchema> | undefined
    for (const record of session.eventsOf('plugin', PLUGIN)) {
      schema ??= recordSchema()
      const { data } = schema.safeParse(record.data)
      if (!data) continue
      const { version: _version, path, ...sighting } = data
      seen.set(path, sighting)
    }
    return seen
  })
}

function recordSchema() {
  return z.object({
    version: z.literal(1),
    path: z.string(),
    hash: z.string(),
    encoding: z.string(),
    isOverride: z.boolean(),
    rival: z.string().optional(),
    unread: z.array(z.tuple([z.number(), z.number()])).optional(),
  })
}
