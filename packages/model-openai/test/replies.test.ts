import assert from 'node:assert/strict'
import { test } from 'node:test'
import fc from 'fast-check'
import { events, frame, json, raw, wireServer } from '../../http/test/wire-server.ts'
import { CallAssembler } from '../src/calls.ts'
import { chat, chunk, echo, fragment, say, stream } from './chat.ts'

const A = '{"text":"a"}'
const B = '{"text":"b"}'
const name = 'echo'
const resultsIn = ({ body }) => body.messages.filter(({ role }) => role === 'tool')

for (const [what, fragments] of Object.entries({
  'interleaved by index': [
    { index: 0, id: 'x', name },
    { index: 1, id: 'y', name, args: '{"text"' },
    { index: 0, args: A },
    { index: 1, args: ':"b"}' },
  ],
  'with no index': [{ id: 'x', name }, { args: A }, { id: 'y', name }, { args: B }],
  'with the index always 0': [
    { index: 0, id: 'x', name, args: A },
    { index: 0, id: 'y', name },
    { index: 0, args: B },
  ],
  'with neither index nor id': [{ name, args: A }, { name }, { args: B }],
  'with one id for both': [
    { index: 0, id: 'x', name, args: A },
    { index: 1, id: 'x', name, args: B },
  ],
  'whose id changes midway': [
    { index: 0, id: 'x', name, args: '{"text"' },
    { index: 0, id: 'y', args: ':"a"}' },
    { index: 1, id: 'z', name, args: B },
  ],
  'whose name is in every fragment': [
    { index: 0, id: 'x', name, args: '{"text"' },
    { index: 0, name, args: ':"a"}' },
    { index: 0, name, args: '' },
    { index: 1, id: 'y', name, args: B },
  ],
  'whose arguments come parsed': [
    { name, args: { text: 'a' } },
    { name, args: { text: 'b' } },
  ],
})) {
  test(`two calls ${what} each run once, under ids of their own`, async (t) => {
    const { send, requests } = await chat(t, [stream(...fragments.map(fragment)), say('done')])
    assert.equal((await send()).text, 'done')
    const [first, second, ...others] = resultsIn(requests[1])
    assert.deepEqual([first.content, second.content, others], ['a', 'b', []])
    assert.notEqual(first.tool_call_id, second.tool_call_id)
  })
}

test('calls come out whole however their arguments are cut, with or without indexes and ids', () => {
  const calls = fc.array(
    fc.json().map((value) => `{"value":${value}}`),
    { minLength: 1, maxLength: 4 },
  )
  const label = fc.constantFrom('absent', 'constant', 'own')
  const property = fc.property(calls, label, label, fc.integer({ min: 1, max: 9 }), (sent, indexes, ids, size) => {
    const assembler = new CallAssembler()
    for (const [position, args] of sent.entries()) {
      const index = { constant: 0, own: position }[indexes]
      assembler.add({ index, id: { constant: 'x', own: `x${position}` }[ids], function: { name } })
      for (let at = 0; at < args.length; at += size)
        assembler.add({ index, function: { arguments: args.slice(at, at + size) } })
    }
    assert.deepEqual(
      assembler.calls().map((call) => call.arguments),
      sent,
    )
  })
  fc.assert(property, { seed: 1 })
})

test('arguments that were cut off are not run, even under "stop", and the history stays valid JSON', async (t) => {
  const { send, requests } = await chat(t, [stream(fragment({ name, args: '{"text":"ha' })), say('done')])
  await send()
  assert.match(resultsIn(requests[1])[0].content, /invalid_arguments/)
  assert.equal(requests[1].body.messages.at(-2).tool_calls[0].function.arguments, '{}')
})

test('a stream needs a finish reason or [DONE], and without either is asked for again', async (t) => {
  const handlers = [
    events(chunk(echo('lost'))),
    events(chunk(echo('kept')), '[DONE]'),
    events(chunk({ content: 'done' }, 'stop')),
  ]
  const { send, requests } = await chat(t, handlers)
  assert.equal((await send()).text, 'done')
  assert.deepEqual(
    resultsIn(requests[2]).map(({ content }) => content),
    ['kept'],
  )
})

test('an empty reply is retried twice, and then fails', async (t) => {
  const { send, requests } = await chat(t, say(''))
  assert.match((await send()).error, /the reply was empty/)
  assert.equal(requests.length, 3)
})

test('a plain JSON body is read although a stream was asked for', async (t) => {
  const calls = [A, A].map((args) => ({ id: 'x', function: { name, arguments: args } }))
  const whole = (message) => json({ choices: [{ message }], usage: { prompt_tokens: 7, completion_tokens: 2 } })
  const { send, requests } = await chat(t, [whole({ content: null, tool_calls: calls }), whole({ content: 'done' })])
  const { text, usage } = await send()
  assert.deepEqual([text, usage], ['done', { input: 14, output: 4, cached: 0 }])
  assert.equal(resultsIn(requests[1]).length, 2)
})

test('usage is read from a chunk with empty choices or none', async (t) => {
  const counts = { prompt_tokens: 100, completion_tokens: 5 }
  const { send } = await chat(t, [
    events(chunk(echo('a'), 'tool_calls'), {
      choices: [],
      usage: { ...counts, prompt_tokens_details: { cached_tokens: 60 } },
    }),
    events(chunk({ content: 'done' }, 'stop'), { usage: { ...counts, prompt_cache_hit_tokens: 4 } }, '[DONE]'),
  ])
  assert.deepEqual((await send()).usage, { input: 200, output: 10, cached: 64 })
})

test('reasoning and text are streamed as they come', async (t) => {
  const { agent } = await chat(t, [stream({ reasoning: 'Hm.' }, { content: 'A' }, { content: 'B' })])
  const deltas = []
  for await (const event of agent.send('go')) if (event.type === 'delta') deltas.push(`${event.kind} ${event.text}`)
  assert.deepEqual(deltas, ['reasoning Hm.', 'text A', 'text B'])
})

test('a refusal and a filtered reply fail the turn', async (t) => {
  const { send } = await chat(t, [stream({ refusal: 'I cannot.' }), events(chunk({}, 'content_filter'))])
  assert.match((await send()).error, /refused to answer\. I cannot\./)
  assert.match((await send()).error, /refused to answer/)
})

test('a prompt that Ollama has cut draws one warning that names the setting', async (t) => {
  const counted = (tokens) => events({ ...chunk({ content: 'ok' }, 'stop'), usage: { prompt_tokens: tokens } })
  const { send, warnings } = await chat(t, [counted(4000), counted(4096), counted(4096)], { model: 'ollama/m' })
  await send('word '.repeat(3200))
  assert.deepEqual(warnings(), [])
  await send('word '.repeat(8000))
  await send()
  assert.equal(warnings().length, 1)
  assert.match(warnings()[0], /4096 tokens.*OLLAMA_CONTEXT_LENGTH/)
})

test('JSON that comes with status 200 and is no reply is shown', async (t) => {
  const { send } = await chat(t, json({ code: 1113, msg: 'No such plan.' }))
  assert.match((await send()).error, /in place of a reply: .*No such plan/)
})

test("a template with no place for tools is found by llama.cpp's name or Server header, before any text is shown", async (t) => {
  const props = json({ chat_template_caps: { supports_tools: false } })
  const invented = raw(frame(chunk({ content: 'Invented.' }, 'stop')), 200, { server: 'llama.cpp' })
  for (const [model, posts] of [
    ['llama.cpp/m', 0],
    ['openai-compatible/m', 1],
  ]) {
    const { url, requests } = await wireServer(t, invented, props)
    const kinds = []
    const plugin = {
      inject: ['models'],
      apply: (ctx) =>
        ctx.models.intercept((request, next) =>
          next({ ...request, onDelta: assert.fail }).catch((error) => {
            kinds.push(error.kind)
            return { content: [{ type: 'text', text: 'caught' }], stopReason: 'stop' }
          }),
        ),
    }
    await (await chat(t, [], { model, baseUrl: url, plugins: [{ id: 'watch', plugin }] })).send()
    assert.deepEqual([kinds, requests.length], [['no_tools'], posts])
  }
})
