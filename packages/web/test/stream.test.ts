import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import WebSocket from 'ws'
import { Outbox } from '../src/outbox.ts'
import { startWeb } from './rig.ts'

/** A reader that takes a batch only when the test lets it. */
function slowReader() {
  const reader = {
    batches: [],
    isCut: false,
    waiting: undefined,
    write(lines, onSent) {
      reader.batches.push(lines)
      reader.waiting = onSent
    },
    cut: () => Object.assign(reader, { isCut: true }),
    readAll() {
      for (let taken = 0; taken < reader.batches.length; taken++) reader.waiting()
      return Buffer.concat(reader.batches)
        .toString()
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line))
    },
  }
  return reader
}

test('a slow reader is given one batch at a time, and in the end all of the reply', async () => {
  const reader = slowReader()
  const outbox = new Outbox(reader)
  const texts = ['a😀'.repeat(200_000), ...Array.from({ length: 5000 }, (_item, index) => `${index} `)]
  for (const text of texts) outbox.add({ type: 'delta', kind: 'text', text })
  await Promise.resolve()
  assert.equal(reader.batches.length, 1)
  assert.ok(reader.batches[0].length < 128 * 1024)
  const read = reader.readAll().map(({ text }) => text)
  assert.equal(read.join(''), texts.join(''))
  assert.ok(read.every((text) => text.isWellFormed()))
})

test('a reader is cut off when it takes nothing for a minute, and not when there is nothing to take', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const [stalled, idle] = [slowReader(), slowReader()]
  for (const reader of [stalled, idle]) new Outbox(reader).add({ type: 'step_start', step: 1 })
  await Promise.resolve()
  idle.readAll()
  t.mock.timers.tick(60_000)
  assert.deepEqual([stalled.isCut, idle.isCut], [true, false])
})

test('the WebSocket needs the token and the own origin, and says when there is no such session', async (t) => {
  const web = await startWeb(t)
  const token = web.headers.authorization.replace('Bearer ', '')
  const connect = (protocol, options) => new WebSocket(`${web.origin}/api/sessions/none/events`, protocol, options)
  const refusal = async (socket) => (await once(socket, 'error'))[0].message
  assert.match(await refusal(connect([])), /401/)
  assert.match(await refusal(connect('wrong')), /401/)
  assert.match(await refusal(connect(token, { origin: 'http://other.invalid' })), /403/)
  const [message] = await once(connect(token), 'message')
  assert.equal(JSON.parse(message).error.code, 'not_found')
})

test('a log is read only as fast as the reader takes it, and what has happened since comes after it', async () => {
  const log = { read: 0, isOpen: true }
  function* backlog() {
    try {
      while (log.read < 1000) yield { type: 'warning', seq: ++log.read, text: 'x'.repeat(10_000) }
    } finally {
      log.isOpen = false
    }
  }
  const begin = async (reader) => {
    Object.assign(log, { read: 0, isOpen: true })
    const outbox = new Outbox(reader)
    outbox.startWith(backlog())
    outbox.add({ type: 'warning', seq: 1001, text: 'new' })
    await Promise.resolve()
    assert.ok(log.read < 10, `${log.read} events were read`)
    return outbox
  }
  const reader = slowReader()
  await begin(reader)
  assert.deepEqual(
    reader.readAll().map(({ seq }) => seq),
    Array.from({ length: 1001 }, (_item, index) => index + 1),
  )
  const abandoned = await begin(slowReader())
  abandoned.close()
  assert.equal(log.isOpen, false)
})

test('a reader is cut off when its log cannot be read', async () => {
  const reader = slowReader()
  const outbox = new Outbox(reader)
  outbox.startWith(
    (function* () {
      yield JSON.parse('{')
    })(),
  )
  outbox.add({ type: 'step_start', step: 1 })
  await Promise.resolve()
  assert.deepEqual([reader.isCut, reader.batches], [true, []])
})
