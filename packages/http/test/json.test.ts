import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { test } from 'node:test'
import { JsonCache, jsonBody, jsonPieces, send } from '../src/index.ts'

const cache = new JsonCache()
const messages = Array.from({ length: 100 }, (_, i) => ({ text: `吕布 ${i}` }))
const listOf = (items) => items.map((item) => cache.get(item, [], () => item))

test('a body is the JSON of its fields and lists at every length, and after any one item changes', () => {
  const grown = messages.map((_, i) => messages.slice(0, i + 1))
  const changed = messages.map((_, i) => messages.with(i, { text: 'other' }))
  for (const items of [...grown, ...changed, ...grown.toReversed()]) {
    const body = jsonBody({ model: 'm', unset: null }, { tools: [], messages: listOf(items) })
    assert.equal(body.toString(), JSON.stringify({ model: 'm', messages: items }))
  }
})

test('the next request copies only the end of a long conversation', () => {
  const before = jsonPieces({ model: 'm' }, { messages: listOf(messages.slice(0, -1)) })
  const after = jsonPieces({ model: 'm' }, { messages: listOf(messages) })
  const copied = Buffer.concat(after.filter((piece) => !before.includes(piece)))
  assert.ok(copied.length < Buffer.concat(after).length / 10, copied.toString())
})

test('what is kept of a message holds no other memory', () => {
  for (const item of listOf(messages)) assert.equal(item.buffer.byteLength, item.length)
})

test('a body in pieces is sent whole, with its length', async (t) => {
  const server = createServer(async (request, response) => {
    response.end(JSON.stringify({ headers: request.headers, body: await json(request) }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  const body = jsonPieces({ model: 'm' }, { messages: listOf(messages) })
  const url = new URL(`http://127.0.0.1:${server.address().port}`)
  const seen = await json(await send(url, { method: 'POST', headers: {}, body, signal: t.signal }))
  assert.deepEqual(seen.body, { model: 'm', messages })
  assert.equal(seen.headers['content-length'], String(Buffer.concat(body).length))
  assert.equal(seen.headers['transfer-encoding'], undefined)
})
