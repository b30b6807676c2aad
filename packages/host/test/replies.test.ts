import assert from 'node:assert/strict'
import { test } from 'node:test'
import { defineTool, ModelError, textOf } from '@tackle/host'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import * as z from 'zod'
import * as z3 from 'zod/v3'

const tagged = (name, args) => `<tool_call>${JSON.stringify({ name, arguments: args })}</tool_call>`
const run = (command) => ({ name: 'run_it', args: { command } })
const save = (content) => ({ name: 'save', args: { path: 'a.txt', content } })

/** An agent whose tools note what they are given. */
async function setUp(t, steps, options) {
  const ran = []
  const execute = (args) => ran.push(args)
  const tools = [
    defineTool({
      name: 'run_it',
      aliases: ['exec'],
      description: 'Runs.',
      parameters: { command: z.string() },
      argumentAliases: { command: ['cmd'] },
      access: ({ command }) => ({ command }),
      execute,
    }),
    defineTool({
      name: 'save',
      description: 'Saves.',
      parameters: { path: z.string(), content: z.string(), offset: z.int().min(1).optional() },
      access: ({ path }) => ({ write: [path] }),
      execute,
    }),
    defineTool({ name: 'post', description: 'Posts.', parameters: { body: z.string().optional() }, execute }),
  ]
  const plugin = { inject: ['tools'], apply: (ctx) => void tools.map((tool) => ctx.tools.register(tool)) }
  const agent = await testAgent(t, { plugin, steps, ...options })
  const logged = (type) => agent.session.events.filter((event) => event.type === type)
  return { agent, ran, logged }
}

for (const name of ['Run_It', 'RunIt', 'exec', 'Exec', 'functions.run_it', 'run_it<|channel|>commentary']) {
  test(`the name ${name} is repaired, and the log keeps what was sent and what was run`, async (t) => {
    const { agent, ran, logged } = await setUp(t, [{ calls: [{ name, args: { cmd: 'go' } }] }, { text: 'Done.' }])
    await agent.send('Go.').result
    assert.deepEqual(ran, [{ command: 'go' }])
    const [{ name: real, sentName, args, repairedArgs }] = logged('call')
    assert.deepEqual([real, sentName, args, repairedArgs], ['run_it', name, { cmd: 'go' }, { command: 'go' }])
    assert.equal(agent.session.messages[1].content[0].name, 'run_it')
  })
}

test('a repaired name is hidden and asked about as the real one is, and a shared alias is not guessed at', async (t) => {
  const twin = { name: 'twin', aliases: ['exec'], description: 'A twin.', parameters: {}, execute: assert.fail }
  const apply = ({ tools }) => {
    tools.register(twin)
    tools.filter(({ name }) => (name === 'save' ? 'it is hidden' : undefined))
  }
  const plugins = [{ id: 'rules', plugin: { inject: ['tools'], apply } }]
  const { agent, ran } = await setUp(t, undefined, { plugins, answer: undefined })
  assert.equal((await agent.call('SAVE', save('x').args)).error.code, 'denied')
  assert.equal((await agent.call('RunIt', { cmd: 'touch a' })).error.code, 'not_approved')
  assert.equal((await agent.call('exec', {})).error.code, 'unknown_tool')
  assert.deepEqual(ran, [])
})

test('arguments with one reading are repaired', async (t) => {
  const { agent, ran } = await setUp(t)
  await agent.call('save', { path: '\n a b.txt\r\n', content: { port: 81 }, offset: 0, description: 'Save it' })
  await agent.call('save', '{"path": "b ",\n "content": "one\n\t\\"two\\"\\\\\n"}')
  await agent.call('run_it', { cmd: 'go', command: 'go' })
  assert.deepEqual(ran, [
    { path: 'a b.txt', content: '{\n  "port": 81\n}\n', offset: 1 },
    { path: 'b ', content: 'one\n\t"two"\\\n' },
    { command: 'go' },
  ])
})

test('arguments with two readings, or none, are refused', async (t) => {
  const { agent, ran } = await setUp(t)
  const calls = [
    ['run_it', { cmd: 'go', command: 'stop' }, /no argument "cmd".*Valid arguments: command/],
    ['run_it', { command: ['ls', '-l'] }, /command: /],
    ['post', { description: 'The text of the post' }, /no argument "description"/],
    ['save', '{"path": "a", "content": {"id": 12345678901234567891}}', /content: /],
    ['save', '{"path": "a", "content": "one\ntw', /cut off/],
    ['save', { path: '<|"|>a.txt<|"|>', content: '' }, /a token of a chat template/],
  ]
  for (const [name, args, message] of calls) assert.match((await agent.call(name, args)).error.message, message)
  assert.deepEqual(ran, [])
})

test('a call written as text is run and stored as a call', async (t) => {
  const text = `<think>Hm.</think>Going.\n${tagged('exec', { command: 'go' })}`
  const { agent, ran, logged } = await setUp(t, [{ text }, { text: 'Done.' }])
  assert.equal((await agent.send('Go.').result).text, 'Done.')
  assert.deepEqual(ran, [{ command: 'go' }])
  const [{ content, sentText }] = logged('assistant')
  assert.deepEqual(
    content.map((part) => part.text ?? part.name),
    ['Hm.', 'Going.', 'run_it'],
  )
  assert.ok(text.endsWith(sentText))
})

const UNUSABLE = {
  'half a call': { text: tagged('run_it', { command: 'go' }).slice(0, 40) },
  'a made-up result': { text: '<tool_response>Done.</tool_response>' },
  'nothing but thinking': { text: '<think>I should go.</think>' },
  'a call that the server cannot parse': () => {
    throw new ModelError('HTTP 500: Failed to parse input.', { kind: 'unparsed_call' })
  },
  'an endless repeat': ({ onDelta, signal }) => {
    for (;;) {
      signal.throwIfAborted()
      onDelta('reasoning', '我再想一想。')
    }
  },
}
for (const [kind, step] of Object.entries(UNUSABLE)) {
  test(`${kind} is asked for again with a notice, and fails the turn the fourth time`, async (t) => {
    const steps = [
      step,
      ({ messages }) => ({ text: `Told: ${textOf(messages.at(-1).content)}` }),
      ...Array(4).fill(step),
    ]
    const { agent, ran } = await setUp(t, steps)
    assert.match((await agent.send('Go.').result).text, /<notice>(You|The server)[^<]*<\/notice>$/)
    assert.match((await agent.send('Go.').result).error, /^Gave up after 4 unusable replies in a row/)
    assert.ok(JSON.stringify(agent.session.messages).length < 4000)
    assert.deepEqual(ran, [])
  })
}

test('a call that the model writes over and over is cut off, and runs once', async (t) => {
  const endless = ({ onDelta, signal }) => {
    for (;;) {
      signal.throwIfAborted()
      onDelta('text', `${tagged('run_it', { command: 'go' })}\n`)
    }
  }
  const { agent, ran } = await setUp(t, [endless, { text: 'Done.' }])
  assert.equal((await agent.send('Go.').result).text, 'Done.')
  assert.deepEqual(ran, [{ command: 'go' }])
})

test('a model in this process is cut off sooner, since each token takes long', async (t) => {
  const written = []
  async function request({ onDelta, signal }) {
    if (written.length > 0) return { content: [{ type: 'text', text: 'Done.' }], stopReason: 'stop' }
    for (; ; onDelta('text', '1')) {
      signal.throwIfAborted()
      written.push('1')
    }
  }
  const adapter = { api: 'slow', providers: [{ name: 'slow', api: 'slow', inProcess: true }], request }
  const plugin = { inject: ['models'], apply: (ctx) => void ctx.models.register(adapter) }
  const agent = await testAgent(t, { plugin, model: 'slow/one' })
  assert.equal((await agent.send('Go.').result).text, 'Done.')
  assert.ok(written.length < 1500, `${written.length} tokens`)
})

const COPIES = {
  'forty copies of a command take effect once': [Array(40).fill(run('a')), 'a'],
  'two commands that go round take effect once': [[run('a'), run('b'), run('a'), run('b'), run('a')], 'ab'],
  'an edit takes effect once, whatever comes between': [[save('x'), run('a'), save('x')], 'xa'],
  'a command runs again after each change': [[run('t'), save('x'), run('t'), save('y'), run('t')], 'txtyt'],
  'a tool that neither writes nor runs a command runs each time': [
    Array(2).fill({ name: 'post', args: { body: 'p' } }),
    'pp',
  ],
}
for (const [sentence, [calls, effects]] of Object.entries(COPIES)) {
  test(`in one reply, ${sentence}`, async (t) => {
    const { agent, ran, logged } = await setUp(t, [{ calls }, { text: 'Done.' }])
    assert.equal((await agent.send('Go.').result).outcome, 'done')
    assert.equal(ran.map((args) => args.command ?? args.content ?? args.body).join(''), effects)
    assert.equal(logged('result').length, calls.length)
  })
}

test('a resumed session is told that its preset has changed, and is told nothing when it has not', async (t) => {
  const workspace = tempWorkspace(t)
  async function lastMessage(options) {
    const steps = [({ messages }) => ({ text: textOf(messages.at(-1).content) })]
    const agent = await testAgent(t, { workspace, steps, ...options })
    const { text } = await agent.send('Go.').result
    await agent.close()
    return text
  }
  await lastMessage({ preset: 'minimal' })
  assert.equal(await lastMessage({ continue: true }), 'Go.')
  assert.match(
    await lastMessage({ continue: true, preset: 'base' }),
    /preset or policy has changed.*No longer available: .*bash/,
  )
})

test('thinking is no part of the answer to an aside, such as a summary', async (t) => {
  const { agent } = await setUp(t, [{ text: '<think>Hm.</think>In short.' }])
  const reply = await agent.complete({ system: '', messages: [], signal: new AbortController().signal })
  assert.equal(textOf(reply.content), 'In short.')
})

test('a description survives another copy of zod 4, zod 3 is refused by name, and so is a stray alias', async (t) => {
  function open(fields) {
    const tool = { name: 'mine', description: 'Mine.', parameters: {}, execute: () => '', ...fields }
    return testAgent(t, { plugin: { inject: ['tools'], apply: (ctx) => void ctx.tools.register(tool) } })
  }
  // All that shows of an older copy's registry is this getter.
  const foreign = Object.create(z.string(), { description: { get: () => 'A city' } })
  const [{ parameters }] = (await open({ parameters: { city: foreign } })).wireSchemas()
  assert.equal(parameters.properties.city.description, 'A city')
  for (const old of [{ city: z3.string() }, z3.object({ city: z3.string() })]) {
    await assert.rejects(open({ parameters: old }), /made with zod 3/)
  }
  await assert.rejects(open({ argumentAliases: { town: ['city'] } }), /unknown field "argumentAliases.town"/)
})
