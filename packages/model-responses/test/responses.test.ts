import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import OpenAI from 'openai'
import { configured } from '../../host/test/configured.ts'
import { json, refusal, setEnv, wireServer } from '../../http/test/wire-server.ts'
import { message, text, thinking, toolUse } from '../../model-anthropic/test/messages.ts'
import { echo, IMAGE, say, stream } from '../../model-openai/test/chat.ts'
import { answer, called, eventsOf, openai, said, streamOf, thought } from './responses.ts'

const done = answer(said('done'))
const thoughtfulCall = answer(thought('Hm.'), said('Looking.', { phase: 'commentary' }), called('c1', 'a'))
const notFound = refusal(404, 'No such route.')
const pathsOf = (requests) => requests.map(({ path }) => path.replace('/v1/', ''))

test("OpenAI's own SDK accepts the stand-in's stream", async (t) => {
  const { url } = await wireServer(t, thoughtfulCall)
  const events = new OpenAI({ baseURL: url, apiKey: 'stand-in' }).responses.stream({ model: 'm', input: 'hi' })
  const snapshots = []
  events.on('response.output_text.delta', ({ snapshot }) => snapshots.push(snapshot))
  events.on('response.function_call_arguments.delta', ({ snapshot }) => snapshots.push(snapshot))
  const { output, status } = await events.finalResponse()
  assert.deepEqual(snapshots, ['Looking.', '{"text":"a"}'])
  assert.deepEqual([status, output.map(({ type }) => type)], ['completed', ['reasoning', 'message', 'function_call']])
})

test('encrypted reasoning goes back, also after a resume, with nothing stored, and requests only grow', async (t) => {
  const workspace = tempWorkspace(t)
  const first = await openai(t, [thoughtfulCall, done, done], { workspace })
  assert.equal((await first.send()).text, 'done')
  await first.agent.close()
  await (await openai(t, [], { workspace, continue: true, baseUrl: first.url })).send()

  const { requests } = first
  const { store, include, tools, input } = requests[2].body
  assert.deepEqual([store, include], [false, ['reasoning.encrypted_content']])
  assert.deepEqual([tools[0].name, tools[0].strict], ['echo', false])
  assert.deepEqual(input.slice(1, 5), [
    thought('Hm.'),
    { type: 'message', role: 'assistant', content: 'Looking.', phase: 'commentary' },
    { type: 'function_call', call_id: 'c1', name: 'echo', arguments: '{"text":"a"}' },
    { type: 'function_call_output', call_id: 'c1', output: 'a' },
  ])
  for (const index of [1, 2]) assert.ok(requests[index].raw.startsWith(requests[index - 1].raw.slice(0, -2)))
})

test('reasoning and text are streamed as they come', async (t) => {
  const { agent } = await openai(t, [answer(thought('Hm.'), said('Yes.'))])
  const deltas = []
  for await (const event of agent.send('go')) if (event.type === 'delta') deltas.push(`${event.kind} ${event.text}`)
  assert.deepEqual(deltas, ['reasoning Hm.', 'text Yes.'])
})

test('images go in messages and in results', async (t) => {
  const { send, requests } = await openai(t, [answer(called('c1', 'image')), done])
  await send([IMAGE])
  const [user, , result] = requests[1].body.input
  const image = { type: 'input_image', detail: 'auto', image_url: `data:image/png;base64,${IMAGE.data}` }
  assert.deepEqual([user.content.at(-1), result.output.at(-1)], [image, image])
})

test('reasoning that led to nothing, or that the server refuses, is not sent', async (t) => {
  const cut = { status: 'incomplete', incomplete_details: { reason: 'max_output_tokens' } }
  const stale = refusal(400, 'The encrypted content for item rs_1 could not be verified.')
  const { send, requests } = await openai(t, [streamOf(eventsOf([thought('Long.')], cut)), thoughtfulCall, stale, done])
  assert.equal((await send()).text, 'done')
  assert.deepEqual(
    requests.map(({ raw }) => raw.includes('sealed')),
    [false, false, true, false],
  )
})

test('a failed response, an error event and a cut stream are retried, and a whole body is read', async (t) => {
  const failed = streamOf(eventsOf([], { status: 'failed', error: { code: 'server_error', message: 'Oops.' } }))
  const error = streamOf([{ type: 'error', code: 'server_error', message: 'Oops.' }])
  const cut = streamOf(eventsOf([said('half')]).slice(0, -1))
  const workspace = tempWorkspace(t, { 'fast.yml': 'plugins: [{ id: model-responses, config: { retryDelayMs: 1 } }]' })
  const whole = json({ status: 'completed', output: [said('done')] })
  const { send } = await openai(t, [failed, error, cut, whole], { workspace, preset: workspace.path('fast.yml') })
  assert.equal((await send()).text, 'done')
})

test('a refusal and a filtered reply fail the turn with the reason, and run no call', async (t) => {
  const refused = said('', { content: [{ type: 'refusal', refusal: 'I cannot.' }] })
  const filtered = eventsOf([called('c1', 'a')], {
    status: 'incomplete',
    incomplete_details: { reason: 'content_filter' },
  })
  const { agent, send } = await openai(t, [answer(refused), streamOf(filtered)])
  assert.match((await send()).error, /refused to answer\. I cannot\./)
  assert.match((await send()).error, /refused to answer.*content_filter/)
  assert.ok(!agent.session.events.some(({ type }) => type === 'call'))
})

for (const status of [404, 405]) {
  test(`after a ${status} the session uses chat completions, also when it is resumed`, async (t) => {
    const workspace = tempWorkspace(t)
    const first = await openai(t, [refusal(status, 'No.'), stream(echo('a')), say('1'), say('2')], { workspace })
    assert.equal((await first.send()).text, '1')
    await first.agent.close()
    await (await openai(t, [], { workspace, continue: true, baseUrl: first.url })).send()
    assert.deepEqual(pathsOf(first.requests), ['responses', ...Array(3).fill('chat/completions')])
  })
}

test('a model that is not found does not cost the session the API', async (t) => {
  const { send, requests } = await openai(t, [notFound, notFound, done])
  assert.match((await send()).error, /Check the model's name/)
  assert.equal((await send()).text, 'done')
  assert.equal(requests[2].path, '/v1/responses')
})

test("without this row openai is still reached, and with it model-openai's limits apply", async (t) => {
  const workspace = tempWorkspace(t, {
    'without.yml': 'plugins: [{ id: model-responses, disabled: true }]',
    'limited.yml': 'plugins: [{ id: model-openai, config: { maxRetries: 0 } }]',
  })
  const without = await openai(t, [say('ok')], { workspace, preset: workspace.path('without.yml') })
  assert.equal((await without.send()).text, 'ok')
  const limited = await openai(t, refusal(503, 'Down.'), { workspace, preset: workspace.path('limited.yml') })
  await limited.send()
  assert.deepEqual(pathsOf(limited.requests), ['responses'])
})

test('a body that was saved for chat completions is translated, and the rest is named', async (t) => {
  const body = {
    max_completion_tokens: 900,
    reasoning_effort: 'high',
    response_format: { type: 'json_schema', json_schema: { name: 'n', schema: {} } },
    stream_options: { include_usage: true },
    temperature: 0.2,
    seed: 7,
  }
  const workspace = configured(t, { providers: { openai: { body } } })
  const noTemperature = refusal(400, "Unsupported parameter: 'temperature' is not supported with this model.")
  const { send, requests, warnings } = await openai(t, [noTemperature, done], { workspace })
  assert.equal((await send()).text, 'done')
  const sent = requests[1].body
  assert.deepEqual([sent.max_output_tokens, sent.reasoning], [900, { effort: 'high' }])
  assert.deepEqual(sent.text.format, { type: 'json_schema', name: 'n', schema: {} })
  assert.deepEqual(
    Object.keys(body).filter((field) => field in sent),
    [],
  )
  assert.match(warnings().join('\n'), /has no seed.*\n.*does not take "temperature"/)
})

test('a session moves between all three APIs, and no reasoning goes to another', async (t) => {
  setEnv(t, { ANTHROPIC_API_KEY: 'stand-in' })
  const claudeCall = message([thinking('Claude thinks.', 'sig'), toolUse('t1', '{"text":"b"}')], 'tool_use')
  const kimiCall = stream(
    { reasoning_content: 'Kimi thinks.' },
    { tool_calls: [{ ...echo('c').tool_calls[0], id: 'functions.echo:0' }] },
  )
  const handlers = [thoughtfulCall, done, kimiCall, say('ok'), claudeCall, message([text('ok')]), done]
  const { agent, send, requests, url } = await openai(t, handlers)
  await send()
  for (const model of ['vllm/m', 'anthropic/m', 'openai/gpt-6-astra']) {
    agent.setModel(model, url)
    assert.equal((await send()).outcome, 'done')
  }
  assert.doesNotMatch(requests[3].raw, /sealed|Hm\./)
  assert.doesNotMatch(requests[5].raw, /sealed|Kimi thinks|functions\.echo/)
  assert.doesNotMatch(requests[6].raw, /thinks\./)
  const results = requests[6].body.input.filter(({ type }) => type === 'function_call_output')
  assert.deepEqual(
    results.map(({ output }) => output),
    ['a', 'c', 'b'],
  )
})
