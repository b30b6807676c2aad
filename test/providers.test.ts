// Every built-in provider, against a stand-in that speaks in that provider's own shapes and words.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { events, json, refusal, setEnv } from '../packages/http/test/wire-server.ts'
import { providers as messagesRows } from '../packages/model-anthropic/src/providers.ts'
import { message, text, thinking, toolUse } from '../packages/model-anthropic/test/messages.ts'
import { providers as chatRows } from '../packages/model-openai/src/providers.ts'
import { chat, chunk, fragment } from '../packages/model-openai/test/chat.ts'
import { answer, called, said, thought } from '../packages/model-responses/test/responses.ts'

const THOUGHT = 'I should echo.'
const COUNTS = { prompt_tokens: 100, completion_tokens: 5 }
const failure = (status, error) => json({ error }, status)

/** Replies of chat completions: a thought with a call, and an answer. */
function completions({ id = 'call_1', reasoning = { reasoning_content: THOUGHT }, last = undefined } = {}) {
  const ending = last ?? { choices: [], usage: { ...COUNTS, prompt_tokens_details: { cached_tokens: 70 } } }
  const call = fragment({ index: 0, id, name: 'echo', args: '{"text":"a"}' })
  return {
    id,
    call: events(chunk(reasoning), chunk(call, 'tool_calls'), ending, '[DONE]'),
    done: events(chunk({ content: 'done' }, 'stop'), ending, '[DONE]'),
  }
}

const MESSAGES = {
  id: 'toolu_1',
  call: message([thinking(THOUGHT, 'sig'), toolUse('toolu_1', '{"text":"a"}')], 'tool_use'),
  done: message([text('done')]),
}
const SELF_HOSTED = {
  ...completions({ reasoning: { reasoning: THOUGHT } }),
  overflow: refusal(400, "This model's maximum context length is 32768 tokens."),
  spent: refusal(429, 'Insufficient credits for this key.'),
  high: { reasoning_effort: 'high' },
  off: { reasoning_effort: 'none' },
}
const THINKING_OFF = { thinking: { type: 'disabled' } }
const TEMPLATE_OFF = { chat_template_kwargs: { enable_thinking: false } }

/** `usual`, `high` and `off` are fields of the request with no effort chosen, and with those. */
const TABLE = {
  deepseek: {
    ...completions({ last: { usage: { ...COUNTS, prompt_cache_hit_tokens: 70 } } }),
    overflow: refusal(400, "This model's maximum context length is 1048576 tokens. However, you requested 1100000."),
    spent: refusal(402, 'Insufficient Balance'),
    usual: { thinking: { type: 'enabled' } },
    high: { reasoning_effort: 'high' },
    off: THINKING_OFF,
  },
  openai: {
    id: 'call_1',
    call: answer(thought(THOUGHT), called('call_1', 'a')),
    done: answer(said('done')),
    overflow: failure(400, { code: 'context_length_exceeded', message: 'Your input exceeds the context window.' }),
    spent: failure(429, { code: 'insufficient_quota', message: 'You exceeded your current quota.' }),
    usual: { reasoning: { summary: 'auto', effort: 'medium' } },
    high: { reasoning: { summary: 'auto', effort: 'high' } },
    off: { reasoning: { summary: 'auto', effort: 'low' } },
  },
  anthropic: {
    ...MESSAGES,
    overflow: refusal(400, 'prompt is too long: 1013462 tokens > 1000000 maximum'),
    spent: refusal(400, 'Your credit balance is too low to access the Anthropic API.'),
    usual: { thinking: { type: 'adaptive', display: 'summarized' }, max_tokens: 128_000 },
    high: { output_config: { effort: 'high' } },
    off: { output_config: { effort: 'low' } },
  },
  minimax: {
    ...MESSAGES,
    overflow: refusal(400, 'invalid params, context window exceeds limit (2013)'),
    spent: refusal(500, 'insufficient balance (1008)'),
    usual: { thinking: { type: 'enabled', budget_tokens: 8192 } },
    high: { thinking: { type: 'enabled', budget_tokens: 16_384 } },
    off: THINKING_OFF,
  },
  google: {
    ...completions({
      last: {
        usage: { ...COUNTS, completion_tokens: 2, total_tokens: 105, prompt_tokens_details: { cached_tokens: 70 } },
      },
    }),
    overflow: refusal(400, 'The input token count (2000000) exceeds the maximum number of tokens allowed (1048576).'),
    spent: json([{ error: { message: 'Your prepayment credits are depleted.' } }], 429),
    usual: { reasoning_effort: 'high' },
    high: { reasoning_effort: 'high' },
    off: { reasoning_effort: 'low' },
  },
  qwen: {
    ...completions(),
    overflow: refusal(400, 'Range of input length should be [1, 997952]'),
    spent: failure(400, {
      code: 'Arrearage',
      message: 'Access denied, please make sure your account is in good standing.',
    }),
    usual: { enable_thinking: true },
    high: { enable_thinking: true, thinking_budget: 32_768 },
    off: { enable_thinking: false },
  },
  moonshot: {
    ...completions({ id: 'functions.echo:0', last: { choices: [{ usage: { ...COUNTS, cached_tokens: 70 } }] } }),
    overflow: refusal(400, 'Your request exceeded model token limit: 1048576'),
    spent: failure(429, { type: 'exceeded_current_quota_error', message: 'Your account is suspended.' }),
    high: { reasoning_effort: 'high', thinking: undefined },
    off: { reasoning_effort: 'low' },
  },
  zhipu: {
    ...completions(),
    overflow: failure(400, { code: '1261', message: 'Prompt 超长' }),
    spent: failure(429, { code: '1308', message: '请稍后' }),
    usual: { thinking: { type: 'enabled' } },
    high: { reasoning_effort: 'high' },
    off: { reasoning_effort: 'low' },
  },
  doubao: {
    ...completions(),
    overflow: refusal(400, 'Total tokens of image and text exceed max message tokens.'),
    spent: failure(403, { code: 'AccountOverdueError', message: 'Your account has an overdue balance.' }),
    usual: { thinking: { type: 'enabled' }, max_tokens: 32_768 },
    high: { reasoning_effort: 'high' },
    off: THINKING_OFF,
  },
  siliconflow: {
    ...completions(),
    overflow: json({ code: 20015, message: 'prompt_tokens (33100) must be less than max_seq_len (32768)' }, 400),
    spent: json({ code: 30001, message: 'Sorry, your account balance is insufficient' }, 403),
    usual: { enable_thinking: true },
    high: { thinking_budget: 32_768 },
    off: { enable_thinking: false },
  },
  mistral: {
    ...completions({
      id: 'D681PevKs',
      reasoning: { content: [{ type: 'thinking', thinking: [{ type: 'text', text: THOUGHT }] }] },
    }),
    overflow: json(
      { message: 'Prompt contains 300000 tokens, too large for model with 262144 maximum context length' },
      400,
    ),
    spent: refusal(429, 'Workspace monthly spending limit reached.'),
    usual: { reasoning_effort: 'high', stream_options: undefined },
    high: { reasoning_effort: 'high' },
    off: { reasoning_effort: 'low' },
  },
  openrouter: {
    ...completions({ reasoning: { reasoning: THOUGHT } }),
    model: 'anthropic/claude-sonnet-5',
    overflow: refusal(400, "This endpoint's maximum context length is 1000000 tokens."),
    spent: refusal(402, 'This request requires more credits.'),
    usual: { reasoning: { enabled: true }, cache_control: { type: 'ephemeral' } },
    high: { reasoning: { enabled: true, effort: 'high' } },
    off: { reasoning: { effort: 'none' } },
  },
  'llama.cpp': {
    ...SELF_HOSTED,
    ...completions(),
    overflow: failure(400, { type: 'exceed_context_size_error', message: 'Too much.', n_ctx: 32_768 }),
    off: TEMPLATE_OFF,
  },
  vllm: { ...SELF_HOSTED, off: TEMPLATE_OFF },
  ollama: SELF_HOSTED,
  lmstudio: SELF_HOSTED,
  'openai-compatible': SELF_HOSTED,
}

const ROWS = [...chatRows, ...messagesRows]

test('the table has every built-in provider', () => {
  assert.deepEqual(Object.keys(TABLE).sort(), ROWS.map(({ name }) => name).sort())
})

for (const { name, keyVariable, defaultModel } of ROWS) {
  const { id, call, done, overflow, spent, usual = {}, high, off, model = defaultModel ?? 'm' } = TABLE[name]
  const open = (t, handlers) => {
    setEnv(t, { [keyVariable]: 'stand-in' })
    const workspace = tempWorkspace(t, { 'p.yml': 'plugins: [{ name: "@tackle/compaction" }]' })
    return chat(t, handlers, { model: `${name}/${model}`, workspace, preset: workspace.path('p.yml') })
  }

  test(`${name}: a tool call, reasoning and usage with cache counts`, async (t) => {
    const { send, requests } = await open(t, [call, done])
    const { text: answered, usage } = await send()
    assert.deepEqual([answered, usage.input, usage.cached, usage.output], ['done', 200, 140, 10])
    assert.equal(requests[1].raw.split(`"${id}"`).length - 1, 2, 'the call and its result have its id')
    assert.ok(requests[1].raw.includes(THOUGHT), 'the reasoning goes back')
  })

  test(`${name}: efforts`, async (t) => {
    const { agent, send, requests } = await open(t, done)
    for (const [effort, fields] of [
      [undefined, usual],
      ['high', high],
      ['off', off],
    ]) {
      agent.setEffort(effort)
      await send()
      for (const [field, value] of Object.entries(fields)) assert.deepEqual(requests.at(-1).body[field], value, field)
    }
  })

  test(`${name}: an overflow leads to compaction, and a spent quota is not retried`, async (t) => {
    const isSummary = ({ body }) => !body.tools
    const script = [done, overflow, done, spent]
    const { send, requests } = await open(t, (response, seen) => (isSummary(seen) ? done : script.shift())(response))
    await send('Many words. '.repeat(5000))
    assert.equal((await send()).text, 'done')
    const [, refused, compacted] = requests.filter((request) => !isSummary(request))
    assert.ok(compacted.raw.length < refused.raw.length * 0.7)
    assert.match((await send()).error, /balance or quota is spent/)
  })
}
