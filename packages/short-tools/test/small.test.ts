import assert from 'node:assert/strict'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import * as z from 'zod'
import { ordersChange } from '../src/request.ts'

const small = (t, options = {}) => testAgent(t, { preset: 'small', ...options })
const withTool = (tool) => ({ inject: ['tools'], apply: (ctx) => void ctx.tools.register(tool) })
const noticesOf = (agent) => agent.session.events.flatMap((event) => (event.type === 'notice' ? event.text : []))
const EDIT = { name: 'edit_file', args: { path: 'a.ini', old_string: '80', new_string: '90' } }
const files = { 'a.ini': 'port = 80\n' }

async function firstRequest(t, options = {}) {
  let seen = null
  const step = (request) => {
    seen = { ...request, messages: [...request.messages] }
    return { text: 'Hello.' }
  }
  const agent = await small(t, { ...options, steps: [step] })
  await agent.send('Hi.').result
  return { agent, ...seen }
}

test('the examples come before the conversation, are no part of it, and are the same in every folder', async (t) => {
  const [one, two] = [await firstRequest(t), await firstRequest(t)]
  assert.ok(one.messages.some(({ role }) => role === 'tool'))
  assert.match(textOf(one.messages.at(-1).content), /Hi\.$/)
  assert.equal(one.agent.session.history.messages.length, 2)
  assert.deepEqual([one.system, one.messages.slice(0, -1)], [two.system, two.messages.slice(0, -1)])
})

test('every built-in example makes valid calls, with only the arguments that are shown', async (t) => {
  const agent = await small(t)
  const shown = new Map(agent.wireSchemas().map(({ name, parameters }) => [name, parameters]))
  for (const { tool } of agent.permittedTools()) {
    const { examples = [], jobs = [] } = tool.short
    for (const call of [...examples, ...jobs.flatMap((job) => job.examples)].flatMap(({ calls }) => calls)) {
      z.fromJSONSchema({ ...shown.get(call.tool ?? tool.name), additionalProperties: false }).parse(call.args)
    }
  }
})

test('a hidden tool is never shown, not even in the example of another', async (t) => {
  const workspace = tempWorkspace(t, { 'policy.yml': 'tools: { deny: [read, exec] }' })
  const { system, tools, messages } = await firstRequest(t, { workspace, policy: workspace.path('policy.yml') })
  assert.doesNotMatch(JSON.stringify([system, tools, messages]), /read_file|bash/)
})

test('an outside tool gets its short form, or else its first sentence and required arguments', async (t) => {
  const parameters = { city: z.string(), unit: z.string().optional() }
  const tool = { name: 'weather', description: 'Get the weather. Uses a cache.', parameters, execute: () => 'sun' }
  const plain = (await firstRequest(t, { plugin: withTool(tool) })).tools.at(-1)
  assert.deepEqual([plain.description, Object.keys(plain.parameters.properties)], ['Get the weather.', ['city']])

  const examples = [{ prompt: 'Rain in Oslo?', calls: [{ args: { city: 'Oslo' }, result: 'rain' }], answer: 'Yes.' }]
  const short = { description: 'Weather.', optional: ['unit'], examples }
  const { tools, messages } = await firstRequest(t, { plugin: withTool({ ...tool, short }) })
  assert.deepEqual(
    [tools.at(-1).description, Object.keys(tools.at(-1).parameters.properties)],
    ['Weather.', ['city', 'unit']],
  )
  assert.ok(messages.some(({ content }) => content[0].arguments === '{"city":"Oslo"}'))

  const broken = withTool({ ...tool, short: { description: 'Weather.', examples: [{ prompt: 'Rain?' }] } })
  await assert.rejects(small(t, { plugin: broken }), /bad short\.examples/)
  const unasked = withTool({ ...tool, short: { description: 'Weather.', jobs: [{ examples }] } })
  await assert.rejects(small(t, { plugin: unasked }), /bad short\.jobs/)
})

test('a file is read without line numbers, and keeps numbers of its own', async (t) => {
  const agent = await small(t, { files: { 'a.tsv': '7\tseven\n8\teight\n' } })
  assert.equal((await callTool(agent, 'read_file', { path: 'a.tsv' })).text, '7\tseven\n8\teight')
})

test('a change that is only described is asked for, and fails the turn if it never comes', async (t) => {
  const claim = { text: 'I changed it.' }
  const mended = await small(t, { files, steps: [claim, { calls: [EDIT] }, claim] })
  assert.equal((await mended.send('Set the port in a.ini to 90').result).steps, 3)
  const stubborn = await small(t, { files, steps: [claim, claim, claim] })
  assert.match((await stubborn.send('Set the port in a.ini to 90').result).error, /made none/)
})

test('a change that the user refused is not asked for again', async (t) => {
  const steps = [{ calls: [{ name: 'bash', args: { command: 'rm a.ini' } }] }, { text: 'You said no.' }]
  const agent = await small(t, { files, steps, answer: () => ({ choice: 'no' }) })
  assert.equal((await agent.send('Delete a.ini').result).text, 'You said no.')
})

test('nor is one that a rule denies', async (t) => {
  const plugin = { inject: ['tools'], apply: (ctx) => void ctx.tools.guard(() => ({ kind: 'deny', reason: 'No.' })) }
  const agent = await small(t, { files, plugin, steps: [{ calls: [EDIT] }, { text: 'I may not.' }] })
  assert.equal((await agent.send('Fix a.ini').result).text, 'I may not.')
})

test('an order to change a file is told from a question and from other orders', () => {
  const orders = [
    'Fix the typo in a.md',
    'In a.ini, change it to 9.',
    'Can you delete the file?',
    '把 a.ini 的端口改成 80',
  ]
  const others = ['How do I change a.ini?', 'Write a poem', 'Explain add.js', '怎么修改 a.ini']
  assert.deepEqual([orders.filter(ordersChange), others.filter(ordersChange)], [orders, []])
})

test('sed -i is refused unless the user asks for it', async (t) => {
  const sed = { calls: [{ name: 'bash', args: { command: "sed -i 's/80/90/' a.ini" } }] }
  for (const [prompt, after] of [
    ['Make it 90', '80'],
    ['Make it 90 with sed', '90'],
  ]) {
    const workspace = tempWorkspace(t, files)
    await (await small(t, { workspace, steps: [sed, { text: 'Done.' }] })).send(prompt).result
    assert.equal(String(workspace.read('a.ini')), `port = ${after}\n`)
  }
})

test('a Chinese question that is answered in English is asked about once', async (t) => {
  const english = { text: 'The port is 80.' }
  const agent = await small(t, { steps: [english, english] })
  assert.equal((await agent.send('端口是多少？').result).outcome, 'done')
  assert.match(noticesOf(agent).at(-1), /中文/)
})

test('a change that is claimed is asked for, whatever the verb of the request', async (t) => {
  const claim = { text: 'I changed it.' }
  const agent = await small(t, { files, steps: [claim, { calls: [EDIT] }, claim] })
  assert.equal((await agent.send('The port in a.ini ought to be 90').result).steps, 3)
})

test('a change is not made twice in a row, unless the user asks for that', async (t) => {
  const add = { calls: [{ name: 'write_file', args: { path: 'a.ini', append: true, content: 'x' } }] }
  for (const [prompt, added] of [
    ['Add x to a.ini', 'x\n'],
    ['Add x to a.ini twice', 'x\nx\n'],
  ]) {
    const workspace = tempWorkspace(t, files)
    await (await small(t, { workspace, steps: [add, add, { text: 'Done.' }] })).send(prompt).result
    assert.equal(String(workspace.read('a.ini')), `port = 80\n${added}`)
  }
})

test('an answer is asked for once more if it rests on nothing, or leaves out what was printed', async (t) => {
  async function stepsOf(call, answer) {
    const agent = await small(t, { files, steps: [{ calls: [call] }, { text: answer }, { text: answer }] })
    return (await agent.send('What does it say?').result).steps
  }
  const echo = { name: 'bash', args: { command: 'echo 731 orders' } }
  const search = (pattern) => ({ name: 'grep', args: { pattern } })
  assert.deepEqual([await stepsOf(echo, 'I ran it.'), await stepsOf(echo, 'I got 731.')], [3, 2])
  assert.deepEqual([await stepsOf(search('host'), 'In a.ini.'), await stepsOf(search('port'), 'In a.ini.')], [3, 2])
})

test('what the user wants counted is counted for the model', async (t) => {
  const files = {
    'a.csv': 'item,state\nmug,已售\njug,在库\ntray,已售\n',
    'a.log': 'ERROR a\nINFO b\nERROR c\n',
    'b.csv': 'id,kind,cost\n1,food,0.1\n2,rent,9\n3,food,0.2\n',
  }
  for (const [prompt, path, hint] of [
    ['How many products are in a.csv?', 'a.csv', 'That is 3 rows below the header.'],
    ['a.csv 里已售的有几条', 'a.csv', '"已售" is there 2 times.'],
    ['Count the errors in a.log', 'a.log', '"error" is there 2 times.'],
    ['How many lines has a.log?', 'a.log', 'That is 3 in all.'],
    ['How many mugs are in a.csv?', 'a.csv', undefined],
    ['Add up the costs in b.csv', 'b.csv', 'The total cost is 9.3.'],
    ['What is the total for food in b.csv?', 'b.csv', 'The total for "food" is 0.3.'],
    ['average cost in b.csv?', 'b.csv', 'The average cost is 3.1.'],
    ['How many rows has b.csv in total?', 'b.csv', 'That is 3 rows below the header.'],
    ['What is in a.csv?', 'a.csv', undefined],
  ]) {
    const agent = await small(t, { files, steps: [{ calls: [{ name: 'read_file', args: { path } }] }, { text: '2' }] })
    await agent.send(prompt).result
    assert.equal(noticesOf(agent).at(-1).split('\n').at(-2), hint, prompt)
  }
})

test('the lines of a report are not counted', { skip: process.platform !== 'linux' && 'needs Linux' }, async (t) => {
  const agent = await small(t, { steps: [{ calls: [{ name: 'linux_system_info' }] }, { text: 'It has 2.' }] })
  await agent.send('How many CPU cores are there?').result
  assert.equal(noticesOf(agent).at(-1), 'The user said: How many CPU cores are there?')
})

test('echo may make a file, and not replace one', async (t) => {
  const workspace = tempWorkspace(t, files)
  const echo = (path) => ({ calls: [{ name: 'bash', args: { command: `echo 'port = 90' > ${path}` } }] })
  const agent = await small(t, { workspace, steps: [echo('a.ini'), echo('b.ini'), { text: 'Done.' }] })
  await agent.send('Go on').result
  assert.deepEqual(['a.ini', 'b.ini'].map(workspace.read).map(String), ['port = 80\n', 'port = 90\n'])
})

test('a file is not removed for one of its rows', async (t) => {
  const workspace = tempWorkspace(t, files)
  const steps = [{ calls: [{ name: 'bash', args: { command: 'rm a.ini' } }] }, { calls: [EDIT] }, { text: 'Done.' }]
  await (await small(t, { workspace, steps })).send('Delete the port row from a.ini').result
  assert.equal(String(workspace.read('a.ini')), 'port = 90\n')
})

test('a question changes no file, unless an order comes with it', async (t) => {
  for (const [prompt, port] of [
    ['what port is set in a.ini', 80],
    ['Which port is in a.ini? Set it to 90.', 90],
  ]) {
    const workspace = tempWorkspace(t, files)
    await (await small(t, { workspace, steps: [{ calls: [EDIT] }, { text: 'It is 80.' }] })).send(prompt).result
    assert.equal(String(workspace.read('a.ini')), `port = ${port}\n`)
  }
})

test("an example's figures are never the answer", async (t) => {
  const copied = { text: 'There are 3.' }
  const agent = await small(t, { files, steps: [copied, copied] })
  assert.match((await agent.send('How many lines does a.ini have?').result).error, /made-up answer/)
})
