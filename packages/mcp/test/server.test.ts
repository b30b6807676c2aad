import assert from 'node:assert/strict'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Client as ModernClient } from '@modelcontextprotocol/client'
import { StdioClientTransport as ModernTransport } from '@modelcontextprotocol/client/stdio'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { BIN, cleanEnv, tackle } from '../../cli/test/command.ts'
import { until } from './servers.ts'

const OWN_PLUGIN = {
  'own.yml': 'plugins: [{ id: own, name: ./own.ts }]',
  'own.ts': `
    import { writeFileSync } from 'node:fs'
    import * as z from 'zod'
    console.log('noise on import')
    export const inject = ['tools']
    export function apply(ctx) {
      ctx.tools.register({
        name: 'words', description: 'Splits.', parameters: { text: z.string() }, readOnly: true,
        output: { schema: z.array(z.string()) },
        async execute({ text }) {
          process.stdout.write('noise in a call')
          await new Promise((done) => setTimeout(done, 50))
          return text.split(' ')
        },
      })
      ctx.tools.register({
        name: 'wait', description: 'Waits.', parameters: {},
        execute: (_args, { signal }) => new Promise((done) => {
          writeFileSync('began', '')
          signal.addEventListener('abort', () => done(writeFileSync('cancelled', '')))
        }),
      })
    }`,
}

async function connect(t, workspace, ...flags) {
  const client = new Client({ name: 'test', version: '1' })
  const { cwd } = workspace
  const program = { command: process.execPath, args: [BIN, 'mcp', ...flags], cwd, env: cleanEnv(workspace) }
  await client.connect(new StdioClientTransport({ ...program, stderr: 'ignore' }))
  t.after(() => client.close())
  // From the list the client learns the schemas that it checks each result against.
  const { tools } = await client.listTools()
  return { client, tools, call: (name, args = {}) => client.callTool({ name, arguments: args }) }
}

test("the SDK's client gets the standard tools with annotations and structured output", async (t) => {
  const workspace = tempWorkspace(t, { 'a.txt': 'alpha\n' })
  const { tools, call } = await connect(t, workspace)
  const visible = JSON.parse((await tackle(workspace, ['tools', '--json'])).stdout)
  assert.deepEqual(
    tools.map(({ name }) => name),
    visible.map(({ name }) => name),
  )
  const isReadOnly = (name) => tools.find((tool) => tool.name === name).annotations.readOnlyHint
  assert.deepEqual(['read_file', 'write_file', 'bash', 'sessions_spawn'].map(isReadOnly), [true, false, false, false])

  for (const [name, args, expected] of [
    ['read_file', { path: 'a.txt' }, /alpha/],
    ['grep', { pattern: 'alp' }, /a\.txt/],
    ['bash', { command: 'echo ran > b.txt; cat b.txt' }, /ran/],
  ]) {
    const { content, structuredContent, isError } = await call(name, args)
    assert.ok(!isError, content[0].text)
    assert.match(content[0].text, expected)
    assert.match(JSON.stringify(structuredContent), expected)
  }
  assert.equal((await tackle(workspace, ['sessions', '--json'])).stdout.trim(), '[]')
})

test('denies and confinement hold, and protected paths are refused', async (t) => {
  const files = { '.env': 'KEY=hidden', '../outside.txt': 'hidden', 'policy.yml': 'tools: { deny: [bash] }' }
  const workspace = tempWorkspace(t, files)
  const { tools, call } = await connect(t, workspace, '--confine', '--policy', 'policy.yml')
  assert.ok(!tools.some(({ name }) => name === 'bash'))
  for (const [name, args, expected] of [
    ['bash', { command: 'touch ran' }, /denied/],
    ['read_file', { path: '../outside.txt' }, /denied/],
    ['read_file', { path: '.env' }, /refused over MCP/],
    ['write_file', { path: 'policy.yml', content: '' }, /refused over MCP/],
    ['read_file', {}, /invalid_arguments/],
  ]) {
    const result = await call(name, args)
    assert.equal(result.isError, true)
    assert.match(result.content[0].text, expected)
    assert.doesNotMatch(JSON.stringify(result), /hidden/)
  }
  assert.ok(!existsSync(workspace.path('ran')))
  await assert.rejects(call('raed_file'), { code: -32602, message: /read_file/ })
})

test('a subagent is refused what needs approval, since the client never sees its calls', async (t) => {
  const workspace = tempWorkspace(t)
  const model = await startModelServer(t, [
    { calls: [{ name: 'bash', args: { command: 'touch ran' } }] },
    { text: 'No.' },
  ])
  mkdirSync(workspace.home, { recursive: true })
  writeFileSync(join(workspace.home, 'config.yml'), `providers: { own: { baseUrl: "${model.url}" } }`)
  const { call } = await connect(t, workspace, '--model', 'own/m')
  assert.equal((await call('sessions_spawn', { task: 'Go.' })).structuredContent.answer, 'No.')
  assert.match(model.requests[1].body.messages.at(-1).content, /nobody can approve/)
  assert.ok(!existsSync(workspace.path('ran')))
})

test("a user's own tool is served, and the client can cancel it", async (t) => {
  const workspace = tempWorkspace(t, OWN_PLUGIN)
  const { client, call } = await connect(t, workspace, '--preset', './own.yml')
  const controller = new AbortController()
  const waiting = client.callTool({ name: 'wait' }, undefined, { signal: controller.signal })
  await until(() => existsSync(workspace.path('began')))
  controller.abort()
  await assert.rejects(waiting)
  await until(() => existsSync(workspace.path('cancelled')))
  assert.deepEqual((await call('words', { text: 'a b' })).structuredContent, { result: ['a', 'b'] })
})

test('the preset code is served as run_code, from the bundle', async (t) => {
  const { tools, call } = await connect(t, tempWorkspace(t), '--preset', 'code')
  assert.deepEqual(
    tools.map(({ name }) => name),
    ['run_code'],
  )
  const { structuredContent } = await call('run_code', {
    code: 'return (await tools.session_status()).preset as string',
  })
  assert.equal(structuredContent.result, 'code')
})

test('when stdin closes each request gets its answer, stdout has nothing else, and the exit code is 0', async (t) => {
  const request = (id, name, args) =>
    JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: args } })
  const input = `not json\n{"no":"message"}\n${request(1, 'words', { text: 'a b' })}\n${request(2, 'wait', {})}\n`
  const { code, stdout, stderr } = await tackle(tempWorkspace(t, OWN_PLUGIN), ['mcp', '--preset', './own.yml'], {
    input,
  })
  const [words, wait, ...rest] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).result)
  assert.deepEqual([code, words.structuredContent, rest], [0, { result: ['a', 'b'] }, []])
  assert.match(wait.content[0].text, /cancelled/)
  assert.match(stderr, /noise on import.*was ignored.*noise in a call/s)
})

test('a client of the revision 2026-07-28 gets progress, and the schemas that are enforced', async (t) => {
  const workspace = tempWorkspace(t)
  const client = new ModernClient(
    { name: 'test', version: '1' },
    { versionNegotiation: { mode: { pin: '2026-07-28' } } },
  )
  const program = { command: process.execPath, args: [BIN, 'mcp'], cwd: workspace.cwd, env: cleanEnv(workspace) }
  await client.connect(new ModernTransport({ ...program, stderr: 'ignore' }))
  t.after(() => client.close())
  const { inputSchema } = (await client.listTools()).tools.find(({ name }) => name === 'policy_explain')
  assert.deepEqual([inputSchema.properties.tool.minLength, inputSchema.additionalProperties], [1, false])

  // The command ends only once its output has been heard.
  const command = 'echo begun; until [ -e heard ]; do sleep 0.05; done'
  const onprogress = ({ message }) => message.includes('begun') && writeFileSync(workspace.path('heard'), '')
  assert.ok(!(await client.callTool({ name: 'bash', arguments: { command } }, { onprogress })).isError)
})
