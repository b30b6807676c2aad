import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import * as z from 'zod'
import { callApi, fetchModels, parseEvent } from '../src/index.ts'
import { Limits } from '../src/limits.ts'
import { events, frame, json, raw, refusal, wireServer } from './wire-server.ts'

const KEY = 'sk-test-0123456789abcdef'
const hello = events({ word: 'hello' }, 'END')

function wordReader() {
  const words = []
  return {
    state: 'waiting',
    read(data) {
      if (data !== 'END') words.push(parseEvent(z.object({ word: z.string() }), data).word)
      this.state = data === 'END' ? 'closed' : 'streaming'
    },
    result: () => words.join(' '),
  }
}

function ask(baseUrl, { limits = {}, signal = new AbortController().signal, onRetry = () => {} } = {}) {
  const server = { provider: { name: 'acme', keyVariable: 'ACME_KEY' }, baseUrl, apiKey: KEY }
  const headers = { authorization: `Bearer ${KEY}` }
  const call = { path: 'chat', headers, body: Buffer.from('{}'), newReader: wordReader, signal, onRetry }
  return callApi(server, call, Limits.parse({ retryDelayMs: 1, ...limits }))
}

/** The wait that a first failure leads to. The wait itself is cancelled. */
async function firstDelay(t, handler) {
  const { url } = await wireServer(t, handler)
  const controller = new AbortController()
  let delay = 0
  const onRetry = ({ delayMs }) => {
    delay = delayMs
    setImmediate(() => controller.abort())
  }
  await assert.rejects(ask(url, { signal: controller.signal, onRetry }), { name: 'AbortError' })
  return delay
}

test('408, 409, 429 and 5xx are retried, and each retry is reported', async (t) => {
  const statuses = [408, 409, 429, 500, 529]
  const { url } = await wireServer(t, [...statuses.map((status) => refusal(status, 'Busy.')), hello])
  const retries = []
  assert.equal(await ask(url, { onRetry: (retry) => retries.push(retry) }), 'hello')
  assert.deepEqual(
    retries.map(({ attempt, reason }) => [attempt, Number(/HTTP (\d+): Busy/.exec(reason)[1])]),
    statuses.map((status, index) => [index + 1, status]),
  )
})

test('retries end at the limit', async (t) => {
  const { url, requests } = await wireServer(t, refusal(503, 'Down.'))
  await assert.rejects(ask(url, { limits: { maxRetries: 2 } }), /HTTP 503: Down\. Gave up after 3 tries/)
  assert.equal(requests.length, 3)
})

test('the wait is the one that the server asks for, and can be cancelled', async (t) => {
  const slowDown = (headers) => refusal(429, 'Slow down.', headers)
  assert.equal(await firstDelay(t, slowDown({ 'retry-after': '40' })), 40_000)
  assert.equal(await firstDelay(t, slowDown({ 'retry-after': '40', 'retry-after-ms': '39500' })), 39_500)
  const untilDate = await firstDelay(t, slowDown({ 'retry-after': new Date(Date.now() + 59_000).toUTCString() }))
  assert.ok(untilDate > 10_000 && untilDate <= 59_000)
  const google = [{ error: { message: 'You exceeded your current quota.', details: [{ retryDelay: '34s' }] } }]
  assert.equal(await firstDelay(t, json(google, 429)), 34_000)
  const link = 'https://help.aliyun.com/zh/model-studio/error-code#token-limit'
  const qwen = { error: { code: 'insufficient_quota', message: `You exceeded your current quota. See: ${link}` } }
  assert.equal(await firstDelay(t, json(qwen, 429)), 20_000)
})

for (const [what, handler, expected] of [
  ['a wait past the cap', refusal(429, 'Daily limit.', { 'retry-after': '10800' }), /resets in 3 hours, at .*\d/],
  ['an empty balance', refusal(402, 'Insufficient Balance'), /balance or quota is spent/],
  [
    'a spent quota',
    json({ error: { code: 'insufficient_quota', message: 'No.' } }, 429, { 'x-ratelimit-reset-tokens': '6m0s' }),
    /quota is spent\. It resets: 6m0s/,
  ],
  ['a refused key', refusal(401, `Incorrect key ${KEY}.`), /Incorrect key \[redacted\]\. .*Set ACME_KEY/],
  ['a key at the cut of a long message', refusal(400, `${'x'.repeat(680)}${KEY}`), /x\[redacted\]/],
  ['a wrong path', raw('<html><title>Not here</title></html>', 404), /HTTP 404: Not here\. .*the path was \/v1\/chat/],
  ['a web page', raw('<!doctype html>'), /web page\. Check the base URL/],
  ['a bad request in mid-stream', events({ error: { type: 'invalid_request_error', message: 'Bad.' } }), /Bad\./],
]) {
  test(`${what} stops at once and says why`, async (t) => {
    const { url, requests } = await wireServer(t, handler)
    await assert.rejects(ask(url), expected)
    assert.equal(requests.length, 1)
  })
}

test('a redirect is not followed, so the key stays with its server', async (t) => {
  const other = await wireServer(t, hello)
  const { url } = await wireServer(t, raw('', 307, { location: other.url }))
  await assert.rejects(ask(url), new RegExp(`redirects to ${other.url}`))
  assert.equal(other.requests.length, 0)
})

test('each wording of an overflow is recognised, with the window that it names', async (t) => {
  for (const [error, contextWindow] of [
    [{ code: 'context_length_exceeded', message: 'Too much.' }, undefined],
    [{ message: "This model's maximum context length is 32768 tokens. However, you requested 40000." }, 32768],
    [{ message: 'prompt is too long: 213462 tokens > 200000 maximum' }, 200_000],
    [{ type: 'exceed_context_size_error', message: 'Too much.', n_prompt_tokens: 9000, n_ctx: 8192 }, 8192],
    [{ message: 'Range of input length should be [1, 129024]' }, 129_024],
    [{ message: 'The input token count (2000000) exceeds the maximum number of tokens allowed (1048576).' }, 1_048_576],
    [{ message: 'Context size has been exceeded.' }, undefined],
    [{ message: 'Reached context length of 4096 tokens with model (arch: qwen3)' }, 4096],
    [{ message: 'prompt too long; exceeded max context length by 12 tokens' }, undefined],
    [{ message: 'Your request exceeded model token limit: 262144 (requested: 291351)' }, 262_144],
    [{ message: 'invalid params, context window exceeds limit (2013)' }, undefined],
  ]) {
    const { url } = await wireServer(t, [json({ error }, 400)])
    await assert.rejects(ask(url), {
      kind: 'overflow',
      details: { status: 400, retryAfterMs: undefined, contextWindow },
    })
  }
})

test('comments, CRLF line ends and a last event with no blank line are read', async (t) => {
  const { url } = await wireServer(t, raw(': wait\r\n\r\ndata: {"word":"吕布"}\r\n\r\n: more\r\n\r\ndata: END'))
  assert.equal(await ask(url), '吕布')
})

test('an error after status 200, a cut stream and a reset are retried from the start', async (t) => {
  const half = { word: 'half' }
  const reset = (response) => response.write(frame(half), () => response.socket.resetAndDestroy())
  const failures = [events(half, { error: { message: 'Overloaded' } }), events(half), raw('data: {"wo'), reset]
  const { url } = await wireServer(t, [...failures, hello])
  assert.equal(await ask(url), 'hello')
})

test('the first token and a pause have separate timeouts, and comments are no token', async (t) => {
  const queued = await wireServer(t, (response) => {
    const timer = setInterval(() => response.write(': queued\n\n'), 5)
    response.on('close', () => clearInterval(timer))
  })
  const limits = { maxRetries: 0, idleTimeoutMs: 20 }
  await assert.rejects(
    ask(queued.url, { limits: { ...limits, firstTokenTimeoutMs: 100 } }),
    /raise firstTokenTimeoutMs/,
  )
  const stalled = await wireServer(t, (response) => response.write(frame({ word: 'one' })))
  await assert.rejects(ask(stalled.url, { limits }), /raise idleTimeoutMs/)
})

test('a server that never ends its response does not hold up a whole reply', async (t) => {
  const { url } = await wireServer(t, (response) => response.write(frame({ word: 'hello' }) + frame('END')))
  assert.equal(await ask(url), 'hello')
})

test('cancelling closes the connection', async (t) => {
  const controller = new AbortController()
  let closed: Promise<unknown> | undefined
  const { url } = await wireServer(t, (response) => {
    closed = once(response, 'close')
    response.write(frame({ word: 'one' }), () => controller.abort())
  })
  await assert.rejects(ask(url, { signal: controller.signal }), { name: 'AbortError' })
  await closed
})

test('a connection is kept, and one that the server has dropped is replaced without a retry', async (t) => {
  const { url, sockets } = await wireServer(t, [hello, hello, (response) => response.socket.destroy(), hello])
  await ask(url)
  await ask(url)
  assert.equal(sockets.size, 1)
  assert.equal(await ask(url, { limits: { maxRetries: 0 } }), 'hello')
})

test('a server that has stopped is reported with the cause', async (t) => {
  const { url, server } = await wireServer(t, hello)
  await once(server.close(), 'close')
  await assert.rejects(ask(url), /acme \(127\.0\.0\.1:\d+\): cannot connect: .*ECONNREFUSED.*Gave up after 3 tries/)
})

test("a base URL's trailing slash and query are kept apart from the path", async (t) => {
  const { url, requests } = await wireServer(t, hello)
  await ask(`${url}/?api-version=1`)
  assert.equal(requests[0].path, '/v1/chat?api-version=1')
})

test('a BOM before a stream or an error is dropped', async (t) => {
  const { url } = await wireServer(t, [
    raw(`\uFEFF${frame({ word: 'first' })}${frame('END')}`),
    raw('\uFEFF{"error":"Bad."}', 400),
  ])
  assert.equal(await ask(url), 'first')
  await assert.rejects(ask(url), /HTTP 400: Bad\.$/)
})

test('comments do not hold off the idle timeout', async (t) => {
  const { url } = await wireServer(t, (response) => {
    response.write(frame({ word: 'one' }))
    const timer = setInterval(() => response.write(': alive\n\n'), 5)
    response.on('close', () => clearInterval(timer))
  })
  await assert.rejects(ask(url, { limits: { maxRetries: 0, idleTimeoutMs: 100 } }), /raise idleTimeoutMs/)
})

test('x-should-retry decides over the status', async (t) => {
  const { url, requests } = await wireServer(t, [
    refusal(400, 'Try again.', { 'x-should-retry': 'true' }),
    refusal(500, 'Do not.', { 'x-should-retry': 'false' }),
  ])
  await assert.rejects(ask(url), /Do not/)
  assert.equal(requests.length, 2)
})

test('a refusal is told by its kind, whatever its words', async (t) => {
  for (const [status, message, kind] of [
    [400, 'tokens in request more than max tokens allowed', 'maybe_overflow'],
    [422, '输入长度超出限制', 'maybe_overflow'],
    [400, 'max_tokens must be at most 8192', 'fatal'],
    [400, 'Invalid API token', 'fatal'],
    [429, '余额不足或无可用资源包', 'unavailable'],
    [403, 'You have run out of credits', 'unavailable'],
    [500, 'Failed to parse tool call arguments as JSON', 'unparsed_call'],
    [500, "error parsing tool call: raw='{'", 'unparsed_call'],
    [400, 'registry/m does not support tools', 'no_tools'],
    [400, 'image dimensions exceed 8000 pixels', 'images'],
  ]) {
    const { url, requests } = await wireServer(t, refusal(status, message))
    await assert.rejects(ask(url), { kind }, message)
    assert.equal(requests.length, 1, message)
  }
})

test('a limit for the minute or a failing balancer is no spent balance', async (t) => {
  const failures = [
    refusal(429, 'Usage limit of tokens per minute exceeded'),
    refusal(503, 'load balancer: pool exhausted'),
  ]
  const { url } = await wireServer(t, [...failures, hello])
  assert.equal(await ask(url), 'hello')
})

test('a refusal over the number of tools names the policy', async (t) => {
  const { url } = await wireServer(t, refusal(400, "Invalid 'tools': array too long. Expected a maximum length 128."))
  await assert.rejects(ask(url), { kind: 'fatal', message: /Offer fewer tools.*policy/ })
})

test("each server's names for a model's facts are read", async (t) => {
  const yes = { supported: true }
  const capabilities = {
    image_input: yes,
    effort: { supported: true, low: yes, max: yes },
    thinking: { types: { adaptive: yes } },
  }
  const data = [
    { id: 'anthropic', max_input_tokens: 2000, max_tokens: 100, capabilities },
    {
      id: 'doubao',
      token_limits: { context_window: 3000, max_output_token_length: 200 },
      modalities: { input_modalities: ['text'] },
    },
    { id: 'odd', context_length: 'large', max_model_len: 0, pricing: { prompt: '-1', completion: '-1' } },
  ]
  const { url } = await wireServer(t, [], json({ data }))
  const call = { path: 'models', headers: {}, signal: new AbortController().signal }
  const models = await fetchModels({ provider: { name: 'acme' }, baseUrl: url }, call, Limits.parse({}))
  assert.deepEqual(JSON.parse(JSON.stringify(models)), {
    anthropic: { contextWindow: 2000, maxOutputTokens: 100, images: true, efforts: ['off', 'low', 'max'] },
    doubao: { contextWindow: 3000, maxOutputTokens: 200, images: false },
    odd: {},
  })
})
