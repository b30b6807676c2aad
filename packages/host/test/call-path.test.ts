import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { ToolError, textOf } from '@tackle/host'
import { callTool } from '@tackle/testkit'
import * as z from 'zod'
import { agentWith, calls, eventsOf, gate, tool, untilAborted } from './fixtures.ts'

const fail = (error) => () => {
  throw error
}

test('a value is validated and rendered, and by default a string goes as it is and the rest as JSON', async (t) => {
  const output = {
    schema: z.object({ n: z.number() }),
    render: (_args, { n }) => [{ type: 'text', text: `n is ${n}` }],
  }
  const agent = await agentWith(t, [
    tool('typed', { output, execute: () => ({ n: 2 }) }),
    tool('object', { execute: () => ({ a: [1] }) }),
    tool('string'),
  ])
  assert.deepEqual(await callTool(agent, 'typed'), { value: { n: 2 }, text: 'n is 2' })
  assert.equal((await callTool(agent, 'object')).text, '{"a":[1]}')
  assert.equal((await callTool(agent, 'string')).text, 'ran')
})

const FAILURES = {
  'a throw': [{ execute: fail(new Error('out of oats')) }, 'failed', /out of oats/],
  'a thrown string': [{ execute: fail('plain') }, 'failed', /plain/],
  'a bug': [{ execute: (args) => args.a.b }, 'failed', /undefined.*call-path\.test\.ts:\d+\)$/],
  'a ToolError': [{ execute: fail(new ToolError('denied', 'not here')) }, 'denied', /not here/],
  'a value off its schema': [{ output: { schema: z.number() } }, 'invalid_output', /expected number/],
  'a value with no JSON': [{ execute: () => ({ n: 1n }) }, 'invalid_output', /BigInt/],
  'a render that gives a string': [{ output: { render: () => 'text' } }, 'invalid_output', /render must return/],
  'a misspelt access': [{ access: () => ({ writes: ['a'] }) }, 'failed', /not run.*Did you mean "write"/],
  'an async access': [{ access: async () => ({ write: ['a'] }) }, 'failed', /not run.*without async/],
  'one path for a list': [{ access: () => ({ write: 'a' }) }, 'failed', /not run.*a list of strings/],
  'a tool that never ends': [{ timeoutMs: 20, execute: () => new Promise(() => {}) }, 'timeout', /timed out/],
}

for (const [failure, [fields, code, clue]] of Object.entries(FAILURES)) {
  test(`${failure} becomes a result with the code ${code}`, async (t) => {
    const result = await (await agentWith(t, [tool('x', fields)])).call('x')
    assert.equal(result.error.code, code)
    assert.match(textOf(result.content), clue)
  })
}

const BAD_DEFINITIONS = {
  'a misspelt field': [{ acess: () => ({}) }, /unknown field "acess"\. Did you mean "access"/],
  'a field of the wrong type': [{ groups: 'fs' }, /has groups: 'fs'\. Make it a list of strings/],
  'a misspelt inner field': [{ output: { shema: z.number() } }, /unknown field "output\.shema"/],
  'a schema as its output': [{ output: z.object({}) }, /would go unchecked/],
  'a shape as its output schema': [{ output: { schema: { n: z.number() } } }, /would go unchecked/],
}

for (const [fault, [fields, clue]] of Object.entries(BAD_DEFINITIONS)) {
  test(`a tool with ${fault} stops the start`, (t) => assert.rejects(agentWith(t, [tool('x', fields)]), clue))
}

test('an unknown tool gets the nearest name, and an absent one its reason', async (t) => {
  const agent = await agentWith(t, [tool('search')], { more: (ctx) => ctx.tools.unavailable('mail', 'set a server') })
  assert.match((await agent.call('serach')).error.message, /Did you mean "search"/)
  assert.deepEqual((await agent.call('mail')).error, {
    code: 'unknown_tool',
    message: 'mail is not available: set a server',
  })
})

test('a cancelled tool hands over what it has', async (t) => {
  const started = gate()
  const execute = async (_args, { signal }) => {
    started.open()
    await untilAborted(signal)
    return 'half the output'
  }
  const controller = new AbortController()
  const pending = (await agentWith(t, [tool('slow', { execute })])).call('slow', {}, { signal: controller.signal })
  await started.opened
  controller.abort()
  const { error } = await pending
  assert.equal(error.code, 'cancelled')
  assert.match(error.message, /half the output/)
})

test('a result is capped by bytes and by lines on a character boundary, and the value stays whole', async (t) => {
  const [wide, long] = ['🐎'.repeat(100_000), 'x\n'.repeat(20_000)]
  const agent = await agentWith(t, [tool('wide', { execute: () => wide }), tool('long', { execute: () => long })])
  const { text, value } = await callTool(agent, 'wide')
  assert.equal(value, wide)
  assert.ok(Buffer.byteLength(text) <= 100 * 1024 && !text.includes('\uFFFD'))
  assert.match(text, /cut here: \d+ bytes/)
  assert.ok((await callTool(agent, 'long')).text.split('\n').length <= 10_001)

  agent.contextWindow = 8000
  assert.ok(Buffer.byteLength((await callTool(agent, 'wide')).text) <= 6400)
})

test('a filter hides a tool from the model and at the door, and so does one that throws', async (t) => {
  const filter = ({ name }) =>
    name === 'hidden' ? 'by my.yml:3' : name === 'odd' ? fail(new Error('bug'))() : undefined
  const agent = await agentWith(t, [tool('shown'), tool('hidden'), tool('odd')], {
    more: (ctx) => ctx.tools.filter(filter),
  })
  assert.deepEqual(
    agent.wireSchemas().map(({ name }) => name),
    ['shown'],
  )
  assert.deepEqual((await agent.call('hidden')).error, {
    code: 'denied',
    message: 'hidden is not permitted: by my.yml:3',
  })
  assert.equal((await agent.call('odd')).error.code, 'denied')
})

test("a subagent may call only what its parent may, and its questions reach the parent's user", async (t) => {
  const asked = []
  const more = (ctx) => {
    ctx.tools.filter(({ name }, agent) => (name === 'risky' && !agent.parent ? 'not for the parent' : undefined))
    ctx.tools.guard(() => ({ kind: 'ask', reason: 'Sure?' }))
  }
  const answer = ({ text }) => asked.push(text) && { choice: 'once' }
  const parent = await agentWith(t, [tool('risky'), tool('safe')], { more, answer })
  const child = await parent.harness.openSession({ parent })
  assert.match((await child.call('risky')).error.message, /parent agent may not use it/)
  assert.equal((await child.call('safe')).ok, true)
  assert.deepEqual(asked, ['Sure?'])
})

const allow = () => ({ kind: 'allow' })
const ask = () => ({ kind: 'ask', reason: 'Sure?' })
const deny = () => ({ kind: 'deny', reason: 'Never.' })
const yes = () => ({ choice: 'once' })

const GUARDS = {
  'a deny beats an allow and a yes': [[allow, deny, ask], yes, 'denied'],
  'a guard that throws denies': [[allow, fail(new Error('bug'))], yes, 'denied'],
  'a guard that returns nonsense denies': [[() => false], yes, 'denied'],
  'an ask with nobody to answer is refused': [[allow, ask], undefined, 'not_approved'],
  'an answer that is not a clear yes is a no': [[ask], () => true, 'not_approved'],
  'a yes lets the call run': [[ask, allow], yes, undefined],
}

for (const [sentence, [guards, answer, code]] of Object.entries(GUARDS)) {
  test(sentence, async (t) => {
    let runs = 0
    const more = (ctx) => guards.map((guard) => ctx.tools.guard(guard))
    const result = await (await agentWith(t, [tool('x', { execute: () => ++runs })], { more, answer })).call('x')
    assert.deepEqual([result.error?.code, runs], [code, code ? 0 : 1])
  })
}

test('a question shows the exact command, and "always" is remembered by the guard that asked', async (t) => {
  const [questions, scopes] = [[], []]
  const more = (ctx) => ctx.tools.guard(() => ({ ...ask(), remember: (scope) => void scopes.push(scope) }))
  const answer = (question) => questions.push(question) && { choice: 'always' }
  await callTool(
    await agentWith(t, [tool('x', { access: () => ({ command: 'make', sandboxed: true }) })], { more, answer }),
    'x',
  )
  assert.deepEqual(questions[0].view, { kind: 'terminal', command: 'make' })
  assert.deepEqual([questions[0].canRemember, scopes], [true, ['always']])
})

test('a timeout stands still while the user is asked', async (t) => {
  const execute = async (_args, { agent, signal }) => (await agent.ask({ text: 'Go on?' }, signal)).choice
  const answer = () => sleep(900, { choice: 'once' })
  const agent = await agentWith(t, [tool('patient', { timeoutMs: 600, execute })], { answer })
  assert.equal((await callTool(agent, 'patient')).value, 'once')
})

test("a result's duration leaves out the wait for approval", async (t) => {
  let now = 0
  t.mock.method(performance, 'now', () => now)
  const answer = () => {
    now += 60_000
    return yes()
  }
  const more = (ctx) => ctx.tools.guard(ask)
  const agent = await agentWith(t, [tool('x', { execute: () => (now += 7) })], { more, answer })
  await callTool(agent, 'x')
  assert.equal(eventsOf(agent, 'result')[0].durationMs, 7)
})

test('result hooks see every outcome, and one that throws withholds the result', async (t) => {
  const seen = []
  const hook = (call, result) => {
    seen.push(result.error?.code)
    if (call.name === 'secret') throw new Error('bug')
    return { ...result, content: [...result.content, { type: 'text', text: 'amended' }] }
  }
  const agent = await agentWith(t, [tool('x'), tool('secret', { execute: () => 'hunter2' })], {
    more: (ctx) => ctx.tools.onResult(hook),
  })
  assert.equal((await callTool(agent, 'x')).text, 'ran\namended')
  await agent.call('absent')
  await agent.call('x', { extra: 1 })
  assert.doesNotMatch(textOf((await agent.call('secret')).content), /hunter2/)
  assert.deepEqual(seen, [undefined, 'unknown_tool', 'invalid_arguments', undefined])
})

const BROKEN_EXTENSIONS = {
  guard: (ctx) => ctx.tools.guard(fail(new Error('bug'))),
  filter: (ctx) => ctx.tools.filter(async () => undefined),
  'result hook': (ctx) => ctx.tools.onResult((_call, { content }) => ({ content })),
  presenter: (ctx) => ctx.tools.present(() => {}),
  'prompt section': (ctx) => ctx.prompt.section('Be brief.'),
}

for (const [kind, more] of Object.entries(BROKEN_EXTENSIONS)) {
  test(`a broken ${kind} is reported with its row`, async (t) => {
    const agent = await agentWith(t, [tool('x')], { more, steps: [calls('x'), { text: 'done' }] })
    const { error = eventsOf(agent, 'result')[0].error.message } = await agent.send('go').result
    assert.match(error, new RegExp(`a ${kind} of the row "plugin" \\(.*\\) failed: `))
  })
}

test('an inner call is checked and logged under its caller', async (t) => {
  const execute = async (_args, exec) => [(await exec.call('inner', {})).ok, (await exec.call('barred', {})).ok]
  const more = (ctx) => ctx.tools.guard(({ name }) => (name === 'barred' ? deny() : undefined))
  const agent = await agentWith(t, [tool('outer', { execute }), tool('inner'), tool('barred')], { more })
  assert.deepEqual((await callTool(agent, 'outer')).value, [true, false])
  const [outer, ...inner] = eventsOf(agent, 'call')
  assert.deepEqual(
    inner.map(({ parentId }) => parentId),
    [outer.id, outer.id],
  )
})

test('access that a tool finds it needs midway goes past the guards too', async (t) => {
  const execute = (_args, exec) => exec.authorize({ url: 'https://elsewhere.example' })
  const more = (ctx) => ctx.tools.guard(({ access }) => (access?.url ? deny() : undefined))
  assert.equal((await (await agentWith(t, [tool('x', { execute })], { more })).call('x')).error.code, 'denied')
})

test('a presenter changes what is shown and no permission', async (t) => {
  const more = (ctx) => ctx.tools.present((advertised) => advertised.slice(0, 1))
  const agent = await agentWith(t, [tool('front'), tool('back')], { more })
  assert.equal(agent.wireSchemas().length, 1)
  assert.equal((await agent.call('back')).ok, true)
  assert.match(agent.explain(['back'])[0].reason, /reachable only through front/)
})

test('no call runs while a row is inactive', async (t) => {
  const fibers = []
  const plugins = [{ id: 'watchman', plugin: { apply: (ctx) => void fibers.push(ctx.fiber) } }]
  const agent = await agentWith(t, [tool('x')], { plugins })
  await fibers[0].dispose()
  assert.match((await agent.call('x')).error.message, /the row "watchman" .* is not active/)
})

test('safe calls overlap up to eight, any other runs alone, and results keep their order', async (t) => {
  let running = 0
  const peaks = { safe: 0, alone: 0 }
  const eight = gate()
  const counted = (name, isSafe, wait) =>
    tool(name, {
      isConcurrencySafe: () => isSafe,
      async execute() {
        peaks[name] = Math.max(peaks[name], ++running)
        if (running === 8) eight.open()
        await wait()
        running--
        return name
      },
    })
  let delay = 30
  const tools = [
    counted('safe', true, () => eight.opened.then(() => sleep(delay--))),
    counted('alone', false, () => sleep(5)),
  ]
  const names = [...Array(12).fill('safe'), 'alone', 'alone', 'safe']
  const agent = await agentWith(t, tools, { steps: [calls(...names), { text: 'done' }] })
  await agent.send('go').result

  assert.deepEqual(peaks, { safe: 8, alone: 1 })
  const [, asked, ...results] = agent.session.messages.slice(0, -1)
  assert.deepEqual(
    results.map(({ id }) => id),
    asked.content.map(({ id }) => id),
  )
})
