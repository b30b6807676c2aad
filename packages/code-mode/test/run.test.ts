import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { defineTool, textOf } from '@tackle/host'
import { callTool, testAgent } from '@tackle/testkit'
import * as z from 'zod'
import * as codeMode from '../src/index.ts'

/** An agent with code mode and a few tools, and what those tools have seen. */
async function setUp(t, { config = {}, extend = (_ctx) => {}, ...options } = {}) {
  const seen = { running: 0, mostRunning: 0, stopped: false, began: () => {} }
  const tools = [
    defineTool({
      name: 'add',
      description: 'Adds.',
      parameters: { a: z.number(), b: z.number().default(1) },
      isConcurrencySafe: () => true,
      output: { schema: z.object({ sum: z.number() }) },
      async execute({ a, b }) {
        seen.mostRunning = Math.max(seen.mostRunning, ++seen.running)
        while (a === 0 && seen.mostRunning < b) await sleep(1)
        seen.running--
        return { sum: a + b }
      },
    }),
    defineTool({
      name: 'hang',
      description: 'Waits to be cancelled.',
      parameters: {},
      isConcurrencySafe: () => true,
      async execute(_args, { signal }) {
        setImmediate(seen.began)
        if (!signal.aborted) await once(signal, 'abort')
        await sleep(20)
        seen.stopped = true
      },
    }),
    defineTool({
      name: 'repeat',
      description: 'Repeats.',
      parameters: { n: z.number() },
      execute: ({ n }) => '字\0😀'.repeat(n),
    }),
  ]
  const apply = (ctx) => {
    for (const tool of tools) ctx.tools.register(tool)
    extend(ctx)
  }
  const plugins = [{ id: 'sample', plugin: { inject: ['tools'], apply } }]
  const agent = await testAgent(t, { plugin: codeMode, config, plugins, ...options })
  const run = (code) => callTool(agent, 'run_code', { code })
  const failure = async (code) => {
    const result = await agent.call('run_code', { code })
    assert.equal(result.ok, false, textOf(result.content))
    return `${result.error.code}: ${result.error.message}`
  }
  return { agent, seen, run, failure }
}

const hide = (name) => (ctx) => ctx.tools.filter((tool) => (tool.name === name ? 'a rule hides it' : undefined))

test('the model sees run_code alone, with declarations of the permitted tools only', async (t) => {
  const { agent } = await setUp(t, { extend: hide('hang') })
  const [only, ...others] = agent.wireSchemas()
  assert.deepEqual([only.name, others], ['run_code', []])
  assert.ok(
    only.description.includes('add(args: { a: number; /** @default 1 */ b?: number }): Promise<{ sum: number }>'),
  )
  assert.doesNotMatch(only.description, /hang|run_code\(/)
})

test('the plain tools are shown when run_code is denied', async (t) => {
  const { agent } = await setUp(t, { extend: hide('run_code') })
  assert.deepEqual(
    agent.wireSchemas().map(({ name }) => name),
    ['add', 'hang', 'repeat'],
  )
})

test('typed code gets typed values in parallel, and only its logs and result go back', async (t) => {
  const { agent, run } = await setUp(t)
  const { text, value } = await run(`
    interface Sum { sum: number }
    enum Start { Zero }
    const sums = await Promise.all<Sum>([tools.add({ a: Start.Zero, b: 2 }), tools.add({ a: 40 as number })])
    console.log('odd', await tools.repeat({ n: 1 }), new Map([['k', 1n]]), null)
    return { total: sums[0]!.sum + sums[1].sum, text: await tools.repeat({ n: 2 }) } // no line end`)
  assert.deepEqual(value, { result: { total: 43, text: '字\0😀字\0😀' }, logs: 'odd 字\0😀 {"k":"1"} null' })
  assert.doesNotMatch(text, /sum/)
  const [outer, ...inner] = agent.session.events.filter(({ type }) => type === 'call')
  assert.deepEqual(
    inner.map(({ parentId }) => parentId),
    Array(4).fill(outer.id),
  )
})

test('a failed call throws with its code, and an uncaught one gives its line and the logs', async (t) => {
  const guard = (ctx) =>
    ctx.tools.guard(({ name }) => (name === 'repeat' ? { kind: 'ask', reason: 'May it?' } : undefined))
  const { failure } = await setUp(t, {
    extend: (ctx) => [hide('hang')(ctx), guard(ctx)],
    answer: () => ({ choice: 'no' }),
  })
  const message = await failure(`for (const call of [tools.hang(), tools.nope(), tools.repeat({ n: 1 })])
      await call.catch((error) => console.log(error.code))
    await tools.add({ a: 'x' })`)
  assert.match(message, /^failed: ToolError: add failed \(invalid_arguments\).*\(line 3\)/)
  assert.match(message, /Logged:\ndenied\nunknown_tool\nnot_approved$/)
})

test('the code has nothing of the host, and nothing of an earlier run', async (t) => {
  const { run } = await setUp(t)
  await run('globalThis.kept = 1')
  const { value } = await run(`return [
    typeof kept, typeof process, typeof require, typeof fetch, typeof std,
    console.log.constructor('return typeof process')(),
    await import('node:fs').then(() => 'imported', () => 'undefined')]`)
  assert.deepEqual(value.result, Array(7).fill('undefined'))
})

const FAULTS = {
  'bad syntax': ['\nconst = 1', /SyntaxError.*line 2/],
  'a name declared twice': ['let a\nlet a = 1', /SyntaxError.*line 2/],
  'an import': ["import fs from 'fs'; return fs", /no import or export/],
  'a promise that cannot settle': ['await tools.add({ a: 1 }); await new Promise(() => {})', /nothing will settle/],
  'endless recursion': ['const f = () => f() + 1; f()', /stack/],
  'a circular result': ['const a = {}; a.a = a; return a', /circular/],
  'filling the memory, even when caught': [
    'const all = []; for (;;) try { all.push(new Uint8Array(1 << 20)) } catch {}',
    /out of memory \(32 MB\)/,
  ],
  'a result that does not fit the memory': ['await tools.repeat({ n: 3e6 })', /out of memory/],
  'endless calls': ['for (let a = 1; ; a++) await tools.add({ a }).catch(() => {})', /stopped after 50 calls/],
  'endless arguments': ["for (;;) await tools.nope({ a: 'x'.repeat(3e6) }).catch(() => {})", /over 32 MB/],
  'calling run_code': ["await tools.run_code({ code: '' })", /cannot call itself/],
}
for (const [name, [code, expected]] of Object.entries(FAULTS)) {
  test(`${name} ends the run with the cause`, async (t) => {
    const { failure } = await setUp(t, { config: { memoryMb: 32, maxCalls: 50, cpuMs: 60_000 } })
    assert.match(await failure(code), expected)
  })
}

for (const loop of ['for (;;) {}', 'for (;;) await null', "/(a+)+$/.test('a'.repeat(99) + 'b')"]) {
  test(`${loop} is stopped, and the host runs meanwhile`, async (t) => {
    const { agent, failure } = await setUp(t, { config: { cpuMs: 1000 } })
    let hostRan = false
    agent.session.subscribe(({ type }) => type === 'progress' && setImmediate(() => (hostRan = true)))
    assert.match(await failure(`console.log('begun'); ${loop}`), /^timeout: .*1 s of computing.*\nLogged:\nbegun$/)
    assert.ok(hostRan)
  })
}

test('waiting for a tool does not count as computing', async (t) => {
  const slow = defineTool({ name: 'slow', description: 'Is slow.', parameters: {}, execute: () => sleep(1500, 'late') })
  const { run } = await setUp(t, { config: { cpuMs: 1200 }, extend: (ctx) => ctx.tools.register(slow) })
  assert.equal((await run('return tools.slow()')).text, 'late')
})

test('many calls at once all get their own results', async (t) => {
  const { run } = await setUp(t)
  const { value } = await run('return Promise.all(Array.from({ length: 200 }, (_, a) => tools.add({ a: a + 1 })))')
  assert.deepEqual(
    value.result,
    Array.from({ length: 200 }, (_, a) => ({ sum: a + 2 })),
  )
})

test('logs and results are bounded, and say so', async (t) => {
  const { run } = await setUp(t)
  const { value, text } = await run("for (let i = 0; i < 1e4; i++) console.log('line', i); return 'x'.repeat(5e6)")
  assert.match(value.logs, /^line 0\n.*The log is full/s)
  assert.ok(value.logs.length < 60_000 && value.result.length <= 1024 * 1024 && text.length <= 100 * 1024)
})

test('a call that is still running when the code ends is cancelled and awaited', async (t) => {
  const { run, seen } = await setUp(t)
  const { text } = await run("tools.hang(); await tools.add({ a: 1 }); return 'done'")
  assert.match(text, /before 1 of its calls.*\ndone$/)
  assert.ok(seen.stopped)
})

test('a cancel stops the code and its calls, and keeps its logs', async (t) => {
  const { agent, seen } = await setUp(t)
  const controller = new AbortController()
  seen.began = () => controller.abort()
  const code = "console.log('so far'); try { await tools.hang() } finally { await tools.add({ a: 1 }) }"
  const { error } = await agent.call('run_code', { code }, controller)
  assert.equal(error.code, 'cancelled')
  assert.match(error.message, /so far/)
  assert.deepEqual([seen.stopped, seen.mostRunning], [true, 0])
})
