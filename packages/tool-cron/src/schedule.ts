import { ToolError } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import { Cron } from 'croner'
import * as z from 'zod'

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 }
const MAX_SPAN_MS = 3650 * UNIT_MS.d
const FORMS = 'Give a cron expression ("0 8 * * *"), an ISO time, "in 20m" or "every 2h" (units s, m, h, d).'

export const Schedule = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('once'), at: z.number() }),
  z.object({ kind: z.literal('every'), from: z.number(), everyMs: z.number().positive() }),
  z.object({ kind: z.literal('cron'), pattern: z.string(), tz: z.string() }),
])

export type Schedule = z.output<typeof Schedule>

/** Reads `when` as it stands at `now`. Throws unless it has a time to come. */
export function parseSchedule(when: string, tz: string, now: number): Schedule {
  // A Chinese keyboard gives full-width digits and stars.
  const text = when.normalize('NFKC').trim()
  const schedule = readSpan(text, now) ?? readTime(text, tz)
  if (slotAfter(schedule, now) !== undefined) return schedule
  if (schedule.kind === 'cron') throw invalid(`"${when}" never comes. Check the day and the month.`)
  throw invalid(`${when} has passed: it is now ${localTime(now, tz)}. Give a later time.`)
}

/** The first slot later than `time`, if there is one. */
export function slotAfter(schedule: Schedule, time: number): number | undefined {
  if (schedule.kind === 'once') return schedule.at > time ? schedule.at : undefined
  if (schedule.kind === 'every') {
    const { from, everyMs } = schedule
    return from + (Math.max(0, Math.floor((time - from) / everyMs)) + 1) * everyMs
  }
  return new Cron(schedule.pattern, { timezone: schedule.tz }).nextRun(new Date(time))?.getTime()
}

/** The zone's own name; by default, this machine's. */
export function timeZoneNamed(tz: string | undefined): string {
  try {
    return new Intl.DateTimeFormat('en', tz ? { timeZone: tz.trim() } : {}).resolvedOptions().timeZone
  } catch {
    throw invalid(`"${tz}" is not a time zone. Give a name such as Asia/Shanghai, or leave tz out.`)
  }
}

export function localTime(time: number, timeZone: string): string {
  // Swedish dates are written as ISO's.
  return `${new Date(time).toLocaleString('sv-SE', { timeZone })} ${timeZone}`
}

function readSpan(text: string, now: number): Schedule | undefined {
  const [, word, span = ''] = /^(in|every)\s+(.*)$/.exec(text.toLowerCase()) ?? []
  if (!word) return undefined
  const [, count, name = ''] = /^(\d+(?:\.\d+)?)\s*(s|m|h|d|sec(?:ond)?s?|min(?:ute)?s?|hours?|days?)$/.exec(span) ?? []
  const unitMs = Object.entries(UNIT_MS).find(([unit]) => name.startsWith(unit))?.[1]
  if (unitMs === undefined) throw invalid(`"${text}" is not a time. ${FORMS}`)
  const ms = Math.round(Number(count) * unitMs)
  if (ms < UNIT_MS.s || ms > MAX_SPAN_MS) throw invalid(`"${text}" is out of range. Give from 1s to 3650d.`)
  return word === 'in' ? { kind: 'once', at: now + ms } : { kind: 'every', from: now, everyMs: ms }
}

function readTime(text: string, tz: string): Schedule {
  const [, day, clock = '00:00', offset = ''] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+))?\s*(Z|[+-]\d\d:?\d\d)?$/i.exec(text) ?? []
  try {
    if (!day) {
      // Croner would take any text with a colon for a time, by guesswork.
      if (text.includes(':')) throw new Error('a time needs its date, as 2030-01-31T08:00')
      new Cron(text, { timezone: tz }).nextRun()
      return { kind: 'cron', pattern: text, tz }
    }
    // Date rolls 30 February over into March.
    if (!new Date(day).toISOString().startsWith(day)) throw new Error('there is no such day')
    const iso = `${day}T${clock}${offset.toUpperCase()}`
    const at = offset ? Date.parse(iso) : new Cron(iso, { timezone: tz }).getOnce()?.getTime()
    if (at === undefined || Number.isNaN(at)) throw new Error('there is no such time')
    return { kind: 'once', at }
  } catch (error) {
    throw invalid(`"${text}" is not a time (${messageOf(error)}). ${FORMS}`)
  }
}

function invalid(message: string): ToolError {
  return new ToolError('invalid_arguments', message)
}
