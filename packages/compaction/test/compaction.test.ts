import assert from 'node:assert/strict'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { defineTool } from '@tackle/host'
import { startModelServer, tempWorkspace, testAgent } from '@tackle/testkit'
import * as z from 'zod'
import * as compaction from '../src/index.ts'

const TASK = 'Count the horses.'

const filler = {
  inject: ['tools'],
  apply: (ctx) =>
    ctx.tools.register(
      defineTool({
        name: 'fill',
        description: 'Give some text.',
        parameters: { step: z.number(), bytes: z.number(), note: z.string().optional() },
        execute: ({ step, bytes }) => `step ${step} `.padEnd(bytes, 'x'),
      }),
    ),
}

const fill = (step, bytes, note = undefined) => ({ name: 'fill', args: { step, bytes, note } })
const overflow = (window) => ({ status: 400, message: `This model's maximum context length is ${window} tokens.` })

/** An agent on a server that refuses a call with no result, and a request past its window at 3 bytes a token. */
async function bounded(t, { window = 32_768, reply, summarise = () => ({ text: 'The gist.' }), ...options }) {
  const seen = { steps: 0, refusals: 0, withoutTask: 0, summaries: [], last: undefined }
  const answer = (request) => {
    const { body, headers } = request
    // The server keeps each request, and 2,000 of them would fill the memory.
    request.body = undefined
    if (headers['content-length'] / 3 > window) {
      seen.refusals++
      return overflow(window)
    }
    if (!body.tools) return summarise(seen.summaries.push(body.messages[1].content))
    if (!body.messages[1].content.includes(TASK)) seen.withoutTask++
    seen.last = body.messages
    return reply(++seen.steps)
  }
  const { url } = await startModelServer(t, Array(3000).fill(answer))
  const agent = await testAgent(t, {
    plugin: compaction,
    plugins: [{ id: 'filler', plugin: filler }],
    model: 'openai-compatible/m',
    baseUrl: url,
    maxSteps: 3000,
    ...options,
  })
  const logged = (type) => agent.session.events.filter((event) => event.type === type)
  return { agent, seen, logged, send: (text = TASK) => agent.send(text).result }
}

const work = (count, toReply) => (step) => (step <= count ? toReply(step) : { text: 'done' })
const talkative = (count) => work(count, (step) => ({ text: 'y'.repeat(3000), calls: [fill(step, 20)] }))

function workspaceWithWindow(t, window, workspace = tempWorkspace(t)) {
  mkdirSync(workspace.home, { recursive: true })
  writeFileSync(join(workspace.home, 'config.yml'), `providers: { openai-compatible: { contextWindow: ${window} } }`)
  return workspace
}

test('a run of 2,000 steps finishes on a server with a 32k window, and the log keeps it all', async (t) => {
  const reply = work(2000, (step) => ({ calls: [fill(step, 100 + ((step * 7919) % 3000))] }))
  const { agent, send, seen, logged } = await bounded(t, { reply })
  assert.equal(agent.contextWindow, 128_000)
  const { outcome, error, steps } = await send()
  assert.deepEqual([outcome, error, steps], ['done', undefined, 2001])
  assert.equal(seen.withoutTask, 0)
  assert.ok(seen.summaries.length > 0 && seen.summaries.length < 40, `${seen.summaries.length} summaries`)
  assert.ok(seen.refusals < 5, `${seen.refusals} refusals`)
  assert.equal(logged('result').filter(({ content }) => content[0].text.startsWith('step ')).length, 2000)
})

test('near the window old tool output goes first, with no summary and no refusal', async (t) => {
  const reply = work(12, (step) => ({ calls: [fill(step, 6000)] }))
  const { send, seen } = await bounded(t, { reply, workspace: workspaceWithWindow(t, 16_000) })
  assert.equal((await send()).text, 'done')
  assert.deepEqual([seen.refusals, seen.summaries], [0, []])
  const results = seen.last.filter(({ role }) => role === 'tool')
  assert.equal(results.length, 12)
  assert.match(results[0].content, /dropped/)
  assert.equal(results[11].content.length, 6000)
})

test('a summary keeps the first and the current request word for word, and builds on the one before', async (t) => {
  const reply = (step) => (step === 1 ? { text: 'Ready.' } : talkative(60)(step))
  const { send, seen } = await bounded(t, { reply, window: 12_000 })
  await send()
  assert.equal((await send('Only the grey ones.')).text, 'done')
  assert.match(
    seen.last[1].content,
    /^Count the horses\.\s+<summary>.*The gist\.\s+<\/summary>\s+Only the grey ones\.$/s,
  )
  assert.match(seen.summaries.at(-1), /The gist\./)
  assert.match(seen.last.at(-1).content, /^step 60 /)
})

test('when the model gives no summary, a list of the steps stands in', async (t) => {
  const summarise = () => ({ status: 400, message: 'Not today.' })
  const { send, seen, logged } = await bounded(t, { reply: talkative(40), window: 12_000, summarise })
  assert.equal((await send()).text, 'done')
  assert.match(seen.last[1].content, /\[call\] fill \{"step":\d+/)
  assert.match(logged('warning')[0].text, /no summary.*Not today/)
})

test('a summary that overflows is asked for once more, with less', async (t) => {
  const { agent, send, seen } = await bounded(t, { reply: talkative(10), summarise: () => overflow(32_768) })
  await send()
  await agent.runCommand('compact')
  assert.equal(seen.summaries.length, 2)
  assert.ok(seen.summaries[1].length < seen.summaries[0].length / 2)
})

test('one step that is too large by itself is cut, and its arguments stay JSON', async (t) => {
  const calls = [fill(0, 10, '吕'.repeat(30_000)), ...[1, 2, 3, 4].map((step) => fill(step, 50_000))]
  const { send, seen } = await bounded(t, { reply: work(1, () => ({ calls })), window: 8000 })
  assert.equal((await send()).text, 'done')
  assert.equal(JSON.parse(seen.last[2].tool_calls[0].function.arguments).step, 0)
  assert.match(seen.last.at(-1).content, /^step 4 /)
})

test('a task that cannot fit is refused with nothing cut, and the session takes a shorter one', async (t) => {
  const { send, seen, logged } = await bounded(t, { reply: talkative(4), window: 8000 })
  await send()
  assert.match((await send('z'.repeat(100_000))).error, /does not fit/)
  assert.deepEqual([seen.refusals, logged('history')], [1, []])
  assert.match(logged('warning')[0].text, /shorter message/)
  assert.equal((await send()).text, 'done')
})

test('attempts are capped when the server refuses everything', async (t) => {
  const reply = (step) => (step <= 20 ? talkative(20)(step) : overflow(32_768))
  const { send, seen } = await bounded(t, { reply, config: { maxAttempts: 2 } })
  assert.equal((await send()).outcome, 'failed')
  assert.equal(seen.steps, 23)
})

test('a resumed session has the compacted history and the learnt window, until the user sets another', async (t) => {
  const workspace = tempWorkspace(t)
  const first = await bounded(t, { reply: talkative(20), window: 12_000, workspace })
  await first.send()
  await first.agent.close()

  const second = await bounded(t, { reply: work(0), workspace, continue: true })
  assert.equal(second.agent.contextWindow, 12_000)
  assert.deepEqual(second.agent.session.messages, JSON.parse(JSON.stringify(first.agent.session.messages)))
  await second.agent.close()

  workspaceWithWindow(t, 64_000, workspace)
  assert.equal((await bounded(t, { reply: work(0), workspace, continue: true })).agent.contextWindow, 64_000)
})

test('/compact summarises on demand, and passes on what to keep', async (t) => {
  const { agent, send, seen } = await bounded(t, { reply: talkative(10) })
  assert.equal(await agent.runCommand('compact'), 'There is nothing to compact.')
  await send()
  const before = agent.contextTokens
  assert.match(await agent.runCommand('compact', 'the colours'), /summarised \d+ earlier messages/)
  assert.ok(agent.contextTokens < before / 2)
  assert.match(seen.summaries[0], /keep: the colours$/)
  assert.equal((await send('Go on.')).text, 'done')
})

test('cancelling a summary leaves the history as it was', async (t) => {
  const summarise = () => {
    agent.cancel()
    return { text: 'Too late.' }
  }
  const { agent, send, logged } = await bounded(t, { reply: talkative(10), summarise })
  await send()
  await assert.rejects(agent.runCommand('compact'), { name: 'AbortError' })
  assert.deepEqual(logged('history'), [])
})

test('a refusal over size in unknown words gets one try at compaction, and none for a small request', async (t) => {
  const odd = { status: 400, message: 'Too many tokens for this deployment.' }
  const large = await bounded(t, { reply: (step) => (step <= 15 ? talkative(15)(step) : odd) })
  assert.match((await large.send()).error, /this deployment/)
  assert.deepEqual([large.seen.steps, large.logged('history').length], [17, 1])
  const small = await bounded(t, { reply: (step) => (step <= 3 ? talkative(3)(step) : odd) })
  await small.send()
  assert.deepEqual([small.seen.steps, small.logged('history')], [4, []])
})

test('atTokens compacts earlier than the window demands', async (t) => {
  const reply = work(8, (step) => ({ calls: [fill(step, 6000)] }))
  const [usual, early] = [await bounded(t, { reply }), await bounded(t, { reply, config: { atTokens: 8000 } })]
  await usual.send()
  await early.send()
  assert.deepEqual(usual.logged('history'), [])
  assert.ok(early.agent.contextTokens <= 8000)
})

test('a result that is instructions outlasts one summary after another', async (t) => {
  const rules = `Always count twice. ${'Mind the foals. '.repeat(40)}`
  const guide = defineTool({
    name: 'guide',
    description: 'Rules.',
    parameters: {},
    keepResult: true,
    execute: () => rules,
  })
  const plugin = { inject: ['tools'], apply: (ctx) => ctx.tools.register(guide) }
  const reply = (step) => (step === 1 ? { calls: [{ name: 'guide' }] } : talkative(60)(step))
  const plugins = [
    { id: 'filler', plugin: filler },
    { id: 'guide', plugin },
  ]
  const { send, seen } = await bounded(t, { reply, window: 12_000, plugins })
  await send()
  assert.ok(seen.summaries.length > 1)
  assert.equal(JSON.stringify(seen.last).split(rules).length - 1, 1)
})
