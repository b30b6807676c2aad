import assert from 'node:assert/strict'
import { appendFileSync, existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import fc from 'fast-check'
import { estimateTokens } from '../src/messages.ts'
import { lineAt, readLines } from '../src/session/lines.ts'
import { Session } from '../src/session/session.ts'

const SUMMARY = [{ role: 'user', content: [{ type: 'text', text: 'The summary.' }] }]

/** A closed session of two turns on `standard`, with `filler` bytes of records before its compaction. */
async function compactedSession(t, filler = 1_100_000) {
  const workspace = tempWorkspace(t, { 'a.txt': 'alpha\n' })
  const read = { calls: [{ name: 'read_file', args: { path: 'a.txt' } }] }
  const steps = [read, { text: 'One.' }, { text: 'Two.' }]
  const agent = await testAgent(t, { workspace, preset: 'standard', steps })
  const { session } = agent
  await agent.send('First.').result
  session.record('filler', 'x'.repeat(filler))
  agent.replaceHistory(SUMMARY, 'summarised')
  await agent.send('Second.').result
  const folder = session.folder()
  await agent.close()
  const resume = (later = []) =>
    testAgent(t, { workspace, preset: 'standard', resume: session.header.id, steps: later })
  return { workspace, session, folder, log: join(folder, 'log.jsonl'), resume, store: agent.harness.sessions }
}

const stateOf = ({ messages, usage, turn, history }) =>
  JSON.parse(JSON.stringify({ messages, usage, turn, context: history.context, spent: history.spent }))

test('a resume loads only the live conversation, and the other events on first use', async (t) => {
  const { session, resume } = await compactedSession(t)
  const resumed = (await resume()).session
  assert.equal(resumed.recentEvents[0].type, 'history')
  assert.deepEqual(stateOf(resumed), stateOf(session))
  assert.deepEqual(
    Array.from(resumed.eventsOf('user'), ({ content }) => content[0].text),
    ['First.', 'Second.'],
  )
  assert.equal([...resumed.eventsOf('result', 'read_file')].length, 1)
  assert.deepEqual([...resumed.eventsOf('result', 'bash')], [])
  assert.deepEqual(resumed.events, JSON.parse(JSON.stringify(session.events)))
  assert.deepEqual([...resumed.eventsAfter(2)], resumed.events.slice(2))
  resumed.record('later', 1)
  assert.equal(resumed.events.length, session.events.length + 1)
})

test('nothing in the standard preset reads every event to resume and run a turn', async (t) => {
  const { workspace, resume } = await compactedSession(t)
  const events = t.mock.getter(Session.prototype, 'events')
  const edit = { name: 'edit_file', args: { path: 'a.txt', old_string: 'alpha', new_string: 'beta' } }
  const agent = await resume([{ calls: [edit] }, { text: 'Three.' }])
  assert.equal((await agent.send('Third.').result).text, 'Three.')
  assert.equal(readFileSync(workspace.path('a.txt'), 'utf8'), 'beta\n')
  assert.deepEqual(
    events.mock.calls.map(({ stack }) => stack.stack),
    [],
  )
})

test('the cached outline of a large log follows it as it grows, is cut or is lost', async (t) => {
  const { session, folder, log, resume, store } = await compactedSession(t, 5_000_000)
  const { id } = session.header
  const before = readFileSync(log)
  const agent = await resume([{ text: 'Three.' }])
  assert.ok(existsSync(join(folder, 'outline.json')))
  await agent.send('Third.').result
  await agent.close()
  assert.deepEqual([store.log(id).turns, store.log(id).lastEvent('turn_end').text], [3, 'Three.'])
  truncateSync(log, before.indexOf('{"seq"', before.indexOf('"type":"history"')))
  assert.deepEqual([store.log(id).turns, store.log(id).lastEvent('turn_end').text], [1, 'One.'])
  writeFileSync(join(folder, 'outline.json'), '{')
  assert.equal(store.log(id).turns, 1)
})

test('a compaction brings the outline up to date, so even the first resume scans only what follows', async (t) => {
  const { folder, log } = await compactedSession(t, 5_000_000)
  const { lastLine } = JSON.parse(readFileSync(join(folder, 'outline.json'), 'utf8'))
  assert.equal(JSON.parse(lineAt(log, lastLine).toString()).type, 'history')
})

test('settings that are damaged after the outline was cached do not bring back older ones', async (t) => {
  const { session, log, store } = await compactedSession(t)
  const settings = JSON.stringify(session.lastEvent('settings'))
  const filler = JSON.stringify({ seq: 91, time: 1, type: 'plugin', plugin: 'filler', data: 'x'.repeat(5_000_000) })
  const intact = readFileSync(log)
  writeFileSync(log, `${intact}${settings}\n${filler}\n`)
  assert.ok(store.log(session.header.id).lastEvent('settings'))
  writeFileSync(log, `${intact}${settings.slice(0, -9).padEnd(settings.length)}\n${filler}\n`)
  assert.equal(store.log(session.header.id).lastEvent('settings'), undefined)
})

test('damaged settings from before a compaction do not bring back older ones', async (t) => {
  const { session, log, store } = await compactedSession(t)
  const settings = JSON.stringify(session.lastEvent('settings'))
  const history = JSON.stringify(session.lastEvent('history'))
  const intact = readFileSync(log)
  for (const damaged of [
    settings.slice(0, -9),
    settings.slice(settings.indexOf('"preset"')),
    `{"seq":90,"time":1,"type":"notice","te${settings}`,
  ]) {
    writeFileSync(log, `${intact}${damaged}\n${history}\n`)
    assert.equal(store.log(session.header.id).lastEvent('settings'), undefined, damaged)
  }
})

test('a damaged compaction falls back on the one before', async (t) => {
  const { session, log, resume } = await compactedSession(t)
  appendFileSync(log, '{"seq":90,"time":1,"type":"history","messages":[{\n')
  assert.deepEqual(stateOf((await resume()).session), stateOf(session))
})

test('thousands of messages with no reply between them resume as one, at about its size', async (t) => {
  const { log, resume } = await compactedSession(t, 0)
  const before = await resume()
  const tokens = before.contextTokens
  await before.close()
  const texts = Array.from({ length: 10_000 }, (_, i) => String(i).padStart(8))
  const event = (text, i) => ({ seq: 100 + i, time: 1, type: 'user', content: [{ type: 'text', text }] })
  appendFileSync(log, texts.map((text, i) => `${JSON.stringify(event(text, i))}\n`).join(''))
  const agent = await resume()
  const merged = agent.session.messages.at(-1)
  assert.deepEqual(
    merged.content.map(({ text }) => text),
    texts,
  )
  assert.equal(agent.contextTokens - tokens, estimateTokens(merged))
})

test('lines of any length come back whole, with their offsets', (t) => {
  const path = tempWorkspace(t).path('lines')
  const length = fc.oneof(fc.nat(9), fc.constantFrom(262_143, 262_144, 524_287), fc.nat(700_000))
  const property = fc.property(fc.array(length, { maxLength: 5 }), length, (lengths, rest) => {
    const lines = [...lengths.map((size) => `${'x'.repeat(size)}\n`), 'y'.repeat(rest)].filter(Boolean)
    writeFileSync(path, lines.join(''))
    const found = Array.from(readLines(path), ({ bytes, offset }) => [bytes.length, offset])
    assert.deepEqual(
      found,
      lines.map((line, index) => [line.length, lines.slice(0, index).join('').length]),
    )
  })
  fc.assert(property, { seed: 1, numRuns: 40 })
})
