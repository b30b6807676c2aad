import assert from 'node:assert/strict'
import { test } from 'node:test'
import { callTool } from '@tackle/testkit'
import * as z from 'zod'
import { agentWith, tool } from './fixtures.ts'

const echo = (parameters) => tool('echo', { parameters, execute: (args) => args })

const PARAMETERS = {
  old_string: z.string(),
  count: z.int().optional(),
  all: z.boolean().default(false),
  tags: z.array(z.string()).optional(),
  note: z.string().nullable().optional(),
  edits: z.array(z.object({ start_line: z.number() })).optional(),
}

const REPAIRS = {
  'null for an optional argument means omitted': [{ count: null, all: null }, {}],
  'null stays where the schema takes it': [{ note: null }, { note: null }],
  'a number sent as a string is converted': [{ count: '12' }, { count: 12 }],
  'a boolean sent as a string is converted': [{ all: 'True' }, { all: true }],
  'an array sent as a string is converted': [{ tags: '["a","1"]' }, { tags: ['a', '1'] }],
  'nested arguments are repaired too': [{ edits: [{ startLine: '3' }] }, { edits: [{ start_line: 3 }] }],
}

for (const [sentence, [given, expected]] of Object.entries(REPAIRS)) {
  test(sentence, async (t) => {
    const { value } = await callTool(await agentWith(t, [echo(PARAMETERS)]), 'echo', { old_string: 'x', ...given })
    assert.deepEqual(value, { old_string: 'x', all: false, ...expected })
  })
}

test('oldString finds old_string, and string content is never altered', async (t) => {
  const agent = await agentWith(t, [echo(PARAMETERS)])
  for (const text of ['12', 'null', ' [1] ', '', 'True']) {
    assert.equal((await callTool(agent, 'echo', { oldString: text })).value.old_string, text)
  }
})

test('an empty text as the whole arguments means {}', async (t) => {
  const agent = await agentWith(t, [echo({})])
  for (const args of ['', '""', ' ', 'null']) assert.deepEqual((await callTool(agent, 'echo', args)).value, {})
})

const FAULTS = {
  'an unknown argument': [{ old_string: 'x', cuont: 1 }, /no argument "cuont" \(did you mean "count"\?\)/],
  'two spellings of one argument': [{ old_string: 'x', oldString: 'y' }, /no argument "oldString"/],
  'a missing argument': [{}, /old_string: is required/],
  'a word for a number': [{ old_string: 'x', count: 'many' }, /count: .*expected number/],
  'an empty string for a number': [{ old_string: 'x', count: '' }, /count: .*expected number/],
  'JSON that is cut off': ['{"old_string": "x', /not valid JSON/],
  'a list for an object': ['[1]', /must be a JSON object/],
}

for (const [fault, [args, clue]] of Object.entries(FAULTS)) {
  test(`${fault} is an error that lists the valid arguments`, async (t) => {
    const { error } = await (await agentWith(t, [echo(PARAMETERS)])).call('echo', args)
    assert.equal(error.code, 'invalid_arguments')
    assert.match(error.message, clue)
    assert.match(error.message, /Valid arguments: old_string, count, all, tags, note, edits\./)
  })
}

test('a JSON Schema stands in for a zod shape, with keywords that stay off the wire enforced', async (t) => {
  const properties = { pattern: { type: 'string', pattern: 'a+', maxLength: 5000 }, n: { type: 'integer' } }
  const agent = await agentWith(t, [echo({ type: 'object', properties, required: ['pattern'] })])
  assert.deepEqual(agent.wireSchemas()[0].parameters, {
    type: 'object',
    properties: { pattern: { type: 'string' }, n: { type: 'integer' } },
    required: ['pattern'],
  })
  assert.deepEqual((await callTool(agent, 'echo', { pattern: 'aa', n: '2' })).value, { pattern: 'aa', n: 2 })
  assert.match((await agent.call('echo', { pattern: 'b' })).error.message, /pattern: String does not match/)
})

test('a union at the root is flattened on the wire and validated as written', async (t) => {
  const branch = (kind, key) => ({
    type: 'object',
    properties: { kind: { const: kind }, [key]: { type: 'number' } },
    required: ['kind', key],
  })
  const agent = await agentWith(t, [echo({ anyOf: [branch('circle', 'radius'), branch('square', 'side')] })])
  const { type, properties, required } = agent.wireSchemas()[0].parameters
  assert.deepEqual([type, Object.keys(properties), required], ['object', ['kind', 'radius', 'side'], ['kind']])
  assert.equal((await agent.call('echo', { kind: 'square', side: 2 })).ok, true)
  assert.equal((await agent.call('echo', { kind: 'square', radius: 2 })).error.code, 'invalid_arguments')
})

test('names that a provider would refuse are mapped one to one, and can be called either way', async (t) => {
  const names = ['天气.查询', '天气.预报', 'x'.repeat(70), 'x'.repeat(71)]
  const agent = await agentWith(
    t,
    names.map((name) => tool(name, { execute: () => name })),
  )
  for (const [index, { name }] of agent.wireSchemas().entries()) {
    assert.match(name, /^[\w-]{1,64}$/)
    assert.equal((await callTool(agent, name)).value, names[index])
    assert.equal((await callTool(agent, names[index])).value, names[index])
  }
})
