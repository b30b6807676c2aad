import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseSchedule, slotAfter, timeZoneNamed } from '../src/schedule.ts'

const NOW = Date.parse('2030-01-01T00:30:00Z')

function firstSlots(when, tz = 'Asia/Shanghai') {
  const schedule = parseSchedule(when, tz, NOW)
  const first = slotAfter(schedule, NOW)
  return [first, slotAfter(schedule, first)].map((time) => time && new Date(time).toISOString().slice(5, 16))
}

test('each form of when gives its times', () => {
  assert.deepEqual(firstSlots('0 8 * * *'), ['01-02T00:00', '01-03T00:00'])
  assert.deepEqual(firstSlots(' ０　８ ＊ ＊ ＊ '), ['01-02T00:00', '01-03T00:00'])
  assert.deepEqual(firstSlots('in 20m'), ['01-01T00:50', undefined])
  assert.deepEqual(firstSlots('Every 2 hours'), ['01-01T02:30', '01-01T04:30'])
  assert.deepEqual(firstSlots('2030-03-01T08:00'), ['03-01T00:00', undefined])
  assert.deepEqual(firstSlots('2030-03-01 08:00:00+01:00'), ['03-01T07:00', undefined])
})

test('a time that never comes is refused, with its cause', () => {
  const causes = {
    '0 8 30 2 *': /never comes/,
    '2030-02-30T08:00': /no such day/,
    '2029-01-01T08:00': /has passed/,
    '08:00': /needs its date/,
    '61 8 * * *': /not a time/,
    'every 0m': /out of range/,
    'every 2 months': /units s, m, h, d/,
    'in 5ms': /units s, m, h, d/,
    tomorrow: /not a time/,
  }
  for (const [when, cause] of Object.entries(causes)) assert.throws(() => parseSchedule(when, 'UTC', NOW), cause)
  assert.throws(() => timeZoneNamed('Asia/Beijing'), /not a time zone/)
})

test('a daily job has one slot on each day of daylight saving, whenever the server restarts', () => {
  for (const [when, from] of [
    ['30 2 * * *', '2030-03-09T12:00Z'],
    ['30 1 * * *', '2030-11-02T12:00Z'],
  ]) {
    const start = Date.parse(from)
    const schedule = parseSchedule(when, 'America/New_York', start)
    const slots = new Set()
    for (let minutes = 0; minutes < 24 * 60; minutes += 10) slots.add(slotAfter(schedule, start + minutes * 60_000))
    assert.deepEqual(
      [...slots].map((slot) => Math.floor((slot - start) / 86_400_000)),
      [0, 1],
    )
  }
})
