import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { events, json, refusal } from '../../http/test/wire-server.ts'
import { chat, echo, IMAGE, say, stream } from '../../model-openai/test/chat.ts'
import { claude, eventsOf, KEY, message, text, thinking, toolUse } from './messages.ts'

const done = message([text('done')])
const REDACTED = { type: 'redacted_thinking', data: 'opaque' }
const thoughtfulCall = message(
  [thinking('Hm.', 'sig'), [REDACTED], text('Looking.'), toolUse('t1', '{"text"', ':"a"}')],
  'tool_use',
)

test('a request has the key, the version, the tools and cache marks, with or without /v1 in the base URL', async (t) => {
  const { agent, send, requests, origin } = await claude(t, done)
  const { text: answer, usage } = await send()
  assert.deepEqual([answer, usage], ['done', { input: 100, output: 5, cached: 70 }])
  const { headers, body } = requests[0]
  assert.deepEqual([headers['x-api-key'], headers['anthropic-version']], [KEY, '2023-06-01'])
  assert.deepEqual([body.cache_control, body.system[0].cache_control], [{ type: 'ephemeral' }, { type: 'ephemeral' }])
  assert.deepEqual([body.max_tokens, body.tools[0].input_schema.required], [32_000, ['text']])
  agent.setModel('anthropic/m', origin)
  await send()
  assert.deepEqual(
    requests.map(({ path }) => path),
    ['/v1/messages', '/v1/messages'],
  )
})

test('thinking goes back unchanged and in order, also after a resume, and requests only grow', async (t) => {
  const workspace = tempWorkspace(t)
  const first = await claude(t, [thoughtfulCall, done, done], { workspace })
  await first.send()
  await first.agent.close()
  await (await claude(t, [], { workspace, continue: true, baseUrl: first.url })).send()

  const { requests } = first
  assert.deepEqual(requests[2].body.messages[1].content, [
    { type: 'thinking', thinking: 'Hm.', signature: 'sig' },
    REDACTED,
    { type: 'text', text: 'Looking.' },
    { type: 'tool_use', id: 't1', name: 'echo', input: { text: 'a' } },
  ])
  for (const index of [1, 2]) assert.ok(requests[index].raw.startsWith(requests[index - 1].raw.slice(0, -2)))
})

test('thinking from before a reset is dropped', async (t) => {
  const { agent, send, requests } = await claude(t, [thoughtfulCall, done, done])
  await send()
  agent.replaceHistory([...agent.session.messages], 'a test')
  await send()
  assert.deepEqual(
    requests[2].body.messages[1].content.map(({ type }) => type),
    ['text', 'tool_use'],
  )
})

test('thinking that the server refuses is left out from then on', async (t) => {
  const stale = refusal(400, 'messages.1.content.0: Invalid `signature` in `thinking` block')
  const { send, requests } = await claude(t, [thoughtfulCall, stale, done, done])
  assert.equal((await send()).text, 'done')
  await send()
  assert.deepEqual(
    requests.map(({ raw }) => raw.includes('"sig"')),
    [false, true, false, false],
  )
})

test('the results of a step are in one user message, with images and is_error', async (t) => {
  const calls = [toolUse('t1', '{"text":"image"}'), toolUse('t2'), toolUse('t3', '{"text":""}')]
  const { send, requests } = await claude(t, [message(calls, 'tool_use'), done])
  await send()
  const { role, content } = requests[1].body.messages.at(-1)
  assert.equal(role, 'user')
  assert.deepEqual(
    content.map((block) => [block.tool_use_id, block.is_error]),
    [
      ['t1', false],
      ['t2', true],
      ['t3', false],
    ],
  )
  assert.deepEqual(content[0].content[1].source, { type: 'base64', media_type: 'image/png', data: IMAGE.data })
  assert.deepEqual(content[2].content, [{ type: 'text', text: '(no output)' }])
})

test('a model that rejects images gets a note', async (t) => {
  const { send, requests } = await claude(t, [refusal(400, 'This model does not support image input.'), done])
  assert.equal((await send([IMAGE])).text, 'done')
  assert.match(requests[1].body.messages[0].content.at(-1).text, /image was left out/)
})

test('a call that is cut off before its input is not run with none', async (t) => {
  const { send, requests } = await claude(t, [message([toolUse('t1')], 'max_tokens'), done])
  await send()
  assert.match(requests[1].body.messages.at(-1).content[0].content[0].text, /JSON/)
})

test('after pause_turn the reply goes back as it came, and the model goes on', async (t) => {
  const search = { type: 'server_tool_use', id: 's1', name: 'web_search', input: {} }
  const paused = message([[search, { type: 'input_json_delta', partial_json: '{"query":"x"}' }]], 'pause_turn')
  const { send, requests } = await claude(t, [paused, done])
  assert.equal((await send()).text, 'done')
  assert.deepEqual(requests[1].body.messages.at(-1), {
    role: 'assistant',
    content: [{ ...search, input: { query: 'x' } }],
  })
})

test('a refusal fails the turn, runs no call, and leaves no empty message', async (t) => {
  const { send, requests } = await claude(t, [message([toolUse('t1', '{"text":"a"}')], 'refusal'), done])
  assert.match((await send()).error, /refused to answer/)
  await send()
  assert.deepEqual(
    requests[1].body.messages.map(({ role }) => role),
    ['user'],
  )
})

test('a reply that ran into the end of the window is an overflow', async (t) => {
  const { send } = await claude(t, [message([text('half')], 'model_context_window_exceeded')])
  assert.match((await send()).error, /does not fit the model's context window/)
})

test('an error event and a cut stream are retried, and a whole JSON message is read', async (t) => {
  const start = eventsOf([text('half')]).slice(0, 4)
  const overloaded = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }
  const whole = json({ type: 'message', content: [{ type: 'text', text: 'done' }], stop_reason: 'end_turn' })
  const { send } = await claude(t, [events(...start, overloaded), events(...start), whole])
  assert.equal((await send()).text, 'done')
})

test('a session starts on one adapter, continues on the other, and comes back', async (t) => {
  const workspace = tempWorkspace(t)
  const first = await chat(t, [stream({ reasoning_content: 'Mine.' }, echo('one')), say('first'), say('third')], {
    workspace,
  })
  await first.send('task')
  await first.agent.close()

  const second = await claude(t, [thoughtfulCall, message([text('second')])], { workspace, continue: true })
  assert.equal((await second.send('more')).text, 'second')
  assert.deepEqual(second.requests[0].body.messages.slice(1, 4), [
    { role: 'assistant', content: [{ type: 'tool_use', id: 'id0', name: 'echo', input: { text: 'one' } }] },
    {
      role: 'user',
      content: [{ type: 'tool_result', tool_use_id: 'id0', content: [{ type: 'text', text: 'one' }], is_error: false }],
    },
    { role: 'assistant', content: [{ type: 'text', text: 'first' }] },
  ])

  second.agent.setModel('openai-compatible/m', first.url)
  assert.equal((await second.send('again')).text, 'third')
  const { raw, body, headers } = first.requests[2]
  assert.deepEqual(
    body.messages.flatMap((sent) => sent.tool_call_id ?? []),
    ['id0', 't1'],
  )
  assert.doesNotMatch(raw + JSON.stringify(headers), /Hm\.|"sig"|opaque|sk-ant/)
})
