import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { refusal, setEnv } from '../../http/test/wire-server.ts'
import { chat, echo, fragment, IMAGE, say, stream } from './chat.ts'

const repliesIn = ({ body }) => body.messages.filter(({ role }) => role === 'assistant')
const hasImage = ({ raw }) => raw.includes(IMAGE.data)

function useKeys(t) {
  setEnv(t, {
    DEEPSEEK_API_KEY: 'key-deepseek',
    GEMINI_API_KEY: 'key-google',
    OPENAI_API_KEY: 'key-openai',
    OPENROUTER_API_KEY: 'key-router',
  })
}

test('a request has one system message, no null content and no empty result', async (t) => {
  const { send, requests } = await chat(t, [stream(echo('')), say('done')])
  await send()
  const { path, body } = requests[1]
  assert.equal(path, '/v1/chat/completions')
  assert.deepEqual(
    body.messages.map(({ role }) => role),
    ['system', 'user', 'assistant', 'tool'],
  )
  assert.deepEqual(
    body.messages.slice(2).map(({ content }) => content),
    ['', '(no output)'],
  )
  assert.deepEqual([body.model, body.stream, body.tools[0].function.name], ['m', true, 'echo'])
})

test('with no tools the field is left out, and half a surrogate pair is never sent', async (t) => {
  const { send, requests } = await chat(t, [say('done')], { plugin: undefined })
  await send('half \ud83d')
  assert.equal('tools' in requests[0].body, false)
  assert.match(requests[0].body.messages[1].content, /half \ufffd$/)
})

test('OpenAI gets max_completion_tokens, and others max_tokens', async (t) => {
  useKeys(t)
  for (const [model, field] of [
    ['openai/m', 'max_completion_tokens'],
    ['deepseek/m', 'max_tokens'],
  ]) {
    const { agent, requests } = await chat(
      t,
      (response, { path }) => (path.endsWith('responses') ? refusal(404, 'No.') : say('ok'))(response),
      { model },
    )
    const messages = [{ role: 'user', content: [{ type: 'text', text: 'hi' }] }]
    await agent.complete({ system: '', messages, maxOutputTokens: 9, signal: new AbortController().signal })
    assert.deepEqual(
      Object.entries(requests.at(-1).body).filter(([key]) => key.startsWith('max')),
      [[field, 9]],
    )
  }
})

test('a model that takes tools only without reasoning has it turned off, with one warning', async (t) => {
  const refused = refusal(400, 'Function tools with reasoning_effort are not supported for m in /v1/chat/completions.')
  const { send, requests, warnings } = await chat(t, [refused, stream(echo('a')), say('done')])
  assert.equal((await send()).text, 'done')
  assert.deepEqual(
    requests.map(({ body }) => body.reasoning_effort),
    [undefined, 'none', 'none'],
  )
  assert.equal(warnings().length, 1)
})

for (const field of ['reasoning_content', 'reasoning']) {
  test(`${field} goes back on every message that had it, also after a resume, and to no other provider`, async (t) => {
    const workspace = tempWorkspace(t)
    const handlers = [
      stream({ [field]: 'First' }, { [field]: '.' }, echo('a')),
      stream({ [field]: 'Then.', content: 'done' }),
    ]
    const first = await chat(t, handlers, { workspace })
    await first.send()
    await first.agent.close()

    const { agent, send, requests, url } = await chat(t, say('again'), { workspace, continue: true })
    await send()
    assert.deepEqual(
      repliesIn(requests[0]).map((message) => message[field]),
      ['First.', 'Then.'],
    )
    agent.setModel('vllm/m', url)
    await send()
    assert.doesNotMatch(requests[1].raw, /First|Then/)
  })
}

test("Google gets its thought signatures back, and a stand-in for another provider's calls", async (t) => {
  useKeys(t)
  const signed = { google: { thought_signature: 'c2ln' } }
  const call = fragment({ id: 'g', name: 'echo', args: '{"text":"b"}', extra_content: signed })
  const { agent, send, requests, url } = await chat(t, [stream(echo('a')), say('1'), stream(call), say('2'), say('3')])
  await send()
  agent.setModel('google/m', url)
  await send()
  assert.deepEqual(
    repliesIn(requests[3]).flatMap((message) => message.tool_calls?.map((made) => made.extra_content) ?? []),
    [{ google: { thought_signature: 'skip_thought_signature_validator' } }, signed],
  )
  agent.setModel('deepseek/m', url)
  await send()
  assert.doesNotMatch(requests[4].raw, /extra_content/)
  assert.deepEqual(
    repliesIn(requests[4]).map((message) => message.reasoning_content),
    ['', '', '', ''],
  )
})

test("OpenRouter gets the upstream model's signed reasoning back whole", async (t) => {
  useKeys(t)
  const piece = (more) => ({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...more }] })
  const reply = stream(piece({ text: 'A' }), piece({ text: 'B' }), piece({ signature: 'sig' }), echo('a'))
  const { send, requests } = await chat(t, [reply, say('done')], { model: 'openrouter/maker/m' })
  await send()
  assert.deepEqual(
    repliesIn(requests[1])[0].reasoning_details,
    piece({ text: 'AB', signature: 'sig' }).reasoning_details,
  )
})

test('images follow all the results of their step, and each request still extends the last', async (t) => {
  const { send, requests } = await chat(t, [
    stream(echo('image'), echo('b', 1)),
    stream(echo('image')),
    say('1'),
    say('2'),
  ])
  await send()
  await send([{ type: 'text', text: 'And this?' }, IMAGE])
  const { messages } = requests[1].body
  assert.deepEqual(
    messages.slice(3).map(({ role }) => role),
    ['tool', 'tool', 'user'],
  )
  assert.equal(messages.at(-1).content[1].image_url.url, `data:image/png;base64,${IMAGE.data}`)
  assert.equal(requests[3].body.messages.at(-1).content[1].type, 'image_url')
  for (const [index, { raw }] of requests.slice(1).entries())
    assert.ok(raw.startsWith(requests[index].raw.slice(0, -2)))
})

for (const [status, message] of [
  [400, 'unknown variant `image_url`, expected `text`'],
  [500, 'image input is not supported - hint: you may need to provide the mmproj'],
]) {
  test(`a model that rejects images with ${status} gets a note from then on, also after a resume`, async (t) => {
    const workspace = tempWorkspace(t)
    const handlers = [stream(echo('image')), refusal(status, message), stream(echo('image')), say('done')]
    const first = await chat(t, handlers, { workspace })
    assert.equal((await first.send()).text, 'done')
    assert.deepEqual(first.requests.map(hasImage), [false, true, false, false])
    assert.match(first.requests[3].body.messages.at(-1).content, /image was left out/)
    assert.equal(first.warnings().length, 1)
    await first.agent.close()

    const second = await chat(t, [say('again')], { workspace, continue: true })
    await second.send()
    assert.equal(hasImage(second.requests[0]), false)
  })
}

test('one bad image is dropped, and the next is sent', async (t) => {
  const { send, requests } = await chat(t, [refusal(400, 'Could not process image'), say('1'), say('2'), say('3')])
  await send([IMAGE])
  await send()
  await send([{ ...IMAGE, data: 'b3RoZXI=' }])
  assert.deepEqual(requests.map(hasImage), [true, false, false, false])
  assert.match(requests[3].raw, /b3RoZXI=/)
})
