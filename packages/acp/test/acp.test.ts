import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { events, json, wireServer } from '../../http/test/wire-server.ts'
import { chunk } from '../../model-openai/test/chat.ts'
import { until } from '../../runtime/test/rig.ts'
import { Updates } from '../src/updates.ts'
import { startEditor } from './editor.ts'

const calls = (name, args) => ({ calls: [{ name, args }] })
const bash = (command) => calls('bash', { command })
const DONE = { text: 'Done.' }
const YES = () => ({ choice: 'once' })
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
const sent = (model) => JSON.stringify(model.requests.at(-1).body)

test('the answer is sent once, and the prompt is not sent back', async (t) => {
  const { editor, id } = await startEditor(t, { steps: [{ text: '你好。' }] })
  assert.deepEqual(await editor.prompt(id, 'Hi.'), { stopReason: 'end_turn' })
  assert.deepEqual([editor.said(), editor.of('user_message_chunk')], ['你好。', []])
  assert.ok(editor.of('usage_update').at(-1).used > 0)
})

test('thoughts are sent as they stream, or else from the stored reply, and never both', () => {
  const chunks = []
  const updates = new Updates({ send: ({ sessionUpdate, content }) => chunks.push([sessionUpdate, content.text]) })
  const reply = {
    type: 'assistant',
    content: [
      { type: 'reasoning', text: 'Hmm.' },
      { type: 'text', text: 'So.' },
    ],
  }
  for (const event of [{ type: 'delta', kind: 'reasoning', text: 'Hmm.' }, reply, reply]) updates.apply(event)
  const once = [
    ['agent_thought_chunk', 'Hmm.'],
    ['agent_message_chunk', 'So.'],
  ]
  assert.deepEqual(chunks, [...once, ...once])
})

test('calls have their kind and files, and an edit has a diff for each hunk', async (t) => {
  const lines = `one\n${'same\n'.repeat(20)}one\n`
  const edit = calls('edit_file', { path: 'a.txt', old_string: 'one', new_string: 'two', replace_all: true })
  const steps = [calls('read_file', { path: 'a.txt' }), calls('grep', { pattern: 'one' }), edit]
  steps.push(calls('write_file', { path: 'new.txt', content: 'made\n' }), bash("echo '```'; false"), DONE)
  const { editor, id, workspace } = await startEditor(t, { steps, files: { 'a.txt': lines }, answer: YES })
  await editor.prompt(id, 'Go.')

  const started = editor.of('tool_call')
  assert.deepEqual(
    started.map(({ kind }) => kind),
    ['read', 'search', 'edit', 'edit', 'execute'],
  )
  assert.deepEqual(started[0].locations, [{ path: workspace.path('a.txt') }])
  const [, , edited, made, ran] = editor.of('tool_call_update').filter(({ status }) => status)
  assert.deepEqual(edited.locations, [{ path: workspace.path('a.txt'), line: 1 }])
  assert.deepEqual(
    edited.content.map(({ oldText, newText }) => [oldText, newText].map((text) => text.replaceAll('same\n', ''))),
    [
      ['one\n', 'two\n'],
      ['one\n', 'two\n'],
    ],
  )
  assert.deepEqual(made.content, [{ type: 'diff', path: workspace.path('new.txt'), oldText: null, newText: 'made\n' }])
  assert.equal(ran.status, 'failed')
  assert.match(ran.content[0].content.text, /^````\n```\n.*\n````$/s)
})

test("a running command's output is shown as it comes, and a cancel ends the prompt", async (t) => {
  const { editor, id } = await startEditor(t, { steps: [bash('echo early; sleep 600'), DONE], answer: YES })
  const ended = editor.prompt(id, 'Go.')
  await until(() => JSON.stringify(editor.of('tool_call_update')).includes('early'))
  await assert.rejects(editor.prompt(id, 'Meanwhile.'), /A prompt is running/)
  editor.notify('session/cancel', { sessionId: id })
  const next = editor.prompt(id, 'Again.')
  assert.deepEqual(await ended, { stopReason: 'cancelled' })
  assert.equal(editor.of('tool_call_update').at(-1).status, 'failed')
  assert.deepEqual(await next, { stopReason: 'end_turn' })
})

test('a question shows hidden characters, and only an option on offer is a yes', async (t) => {
  const touch = bash('touch made # \u202e')
  const { editor, id, workspace } = await startEditor(t, {
    steps: [touch, bash('touch made'), bash('touch  made'), DONE],
  })
  const ended = editor.prompt(id, 'Go.')
  const first = await editor.nextQuestion()
  assert.match(JSON.stringify(first.toolCall.content), /touch made # ‹U\+202E›/)
  first.choose('yes')
  for (const message of [
    { error: { code: -32603, message: 'Broken.' } },
    { result: { outcome: { outcome: 'cancelled' } } },
  ]) {
    const question = await editor.nextQuestion()
    question.reply(message)
  }
  assert.deepEqual(await ended, { stopReason: 'end_turn' })
  assert.ok(!existsSync(workspace.path('made')))
})

test('an answer for the session is remembered', async (t) => {
  const { editor, id } = await startEditor(t, { steps: [bash('touch made'), bash('touch made'), DONE] })
  const ended = editor.prompt(id, 'Go.')
  const question = await editor.nextQuestion()
  question.choose(question.options.find(({ kind }) => kind === 'allow_always').optionId)
  await ended
  assert.equal(editor.of('tool_call_update').filter(({ status }) => status === 'completed').length, 2)
})

test('images, links and quoted files reach the model', async (t) => {
  const { editor, id, workspace, model } = await startEditor(t, { steps: [DONE] })
  await editor.prompt(id, [
    { type: 'text', text: 'Compare ' },
    { type: 'resource_link', name: 'a', uri: pathToFileURL(workspace.path('配置 a.ini')).href },
    { type: 'text', text: ' with' },
    { type: 'resource', resource: { uri: 'zed://selection', text: 'unsaved-words' } },
    { type: 'image', mimeType: 'image/png', data: PIXEL },
  ])
  for (const part of [`Compare ${workspace.path('配置 a.ini')} with zed://selection`, 'unsaved-words', PIXEL]) {
    assert.ok(sent(model).includes(part), part)
  }
  await assert.rejects(editor.prompt(id, []), { code: -32602 })
})

test('preset, model and effort are options of one session, and the commands follow the preset', async (t) => {
  const { editor, id, session, model, workspace } = await startEditor(t, { steps: [DONE, DONE] })
  const values = ({ configOptions }) => configOptions.map(({ currentValue }) => currentValue)
  const set = (configId, value) => editor.request('session/set_config_option', { sessionId: id, configId, value })
  const commands = () =>
    editor
      .of('available_commands_update')
      .at(-1)
      ?.availableCommands.map(({ name }) => name)
  assert.deepEqual(values(session), ['standard', 'openai-compatible/scripted', 'default'])
  assert.ok((await until(commands)).includes('compact'))

  await set('model', 'openai-compatible/other')
  await set('effort', 'high')
  assert.deepEqual(values(await set('preset', 'minimal')), ['minimal', 'openai-compatible/other', 'high'])
  assert.ok(!commands().includes('compact'))
  await assert.rejects(set('preset', './stray.yml'), /There is no preset/)
  await assert.rejects(set('undo', 'x'), /There is no option/)
  await editor.prompt(id, 'Go.')
  assert.deepEqual([model.requests[0].body.model, sent(model).includes('apply_patch')], ['other', false])
  const other = await editor.request('session/new', { cwd: workspace.cwd, mcpServers: [] })
  await editor.prompt(other.sessionId, 'Go.')
  assert.ok(sent(model).includes('apply_patch'))
})

test('a stored session is listed, loaded with its history, or resumed without', async (t) => {
  const steps = [calls('list_files', {}), { text: 'First.' }]
  const { editor: first, id, workspace, leave } = await startEditor(t, { steps, preset: 'readonly' })
  await first.prompt(id, 'One.')
  await leave()

  const { editor, model } = await startEditor(t, { workspace, steps: [DONE] })
  const place = { sessionId: id, cwd: workspace.cwd, mcpServers: [] }
  const { sessions } = await editor.request('session/list', { cwd: workspace.cwd })
  assert.deepEqual(
    sessions.map(({ sessionId, title }) => [sessionId, title]),
    [[id, 'One.']],
  )
  await editor.request('session/resume', place)
  assert.equal(editor.said(), '')
  await editor.request('session/close', { sessionId: id })
  await assert.rejects(editor.prompt(id, 'Closed.'), { code: -32002 })

  const { configOptions } = await editor.request('session/load', place)
  assert.deepEqual(
    [editor.said('user_message_chunk'), editor.said(), editor.of('tool_call').length],
    ['One.', 'First.', 1],
  )
  assert.equal(configOptions[0].currentValue, 'readonly')
  await editor.prompt(id, 'Two.')
  assert.match(sent(model), /One\..*First\..*Two\./)
  await editor.prompt(id, '/new')
  await editor.prompt(id, 'Afresh.').catch(() => {})
  assert.doesNotMatch(sent(model), /First\./)
})

test("the editor's MCP server is started, and its tool asks like any other", async (t) => {
  const server = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params } = JSON.parse(line)
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'shop', version: '1' } },
      'tools/list': { tools: [{ name: 'stock', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: process.env.STOCK }] },
    }[method]
    const reply = result ? { result } : { error: { code: -32601, message: 'Unknown.' } }
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }))
  })`
  const shop = {
    name: 'shop',
    command: process.execPath,
    args: ['-e', server],
    env: [{ name: 'STOCK', value: '17 oats' }],
  }
  const { editor, id, model } = await startEditor(t, { mcpServers: [shop], steps: [calls('shop__stock', {}), DONE] })
  const ended = editor.prompt(id, 'Go.')
  const question = await editor.nextQuestion()
  question.choose('once')
  await ended
  assert.match(sent(model), /17 oats/)
})

test("the editor's HTTP MCP server gets its headers, and its tool asks", async (t) => {
  const server = await wireServer(t, (response, { body }) => {
    if (body?.id === undefined) return response.writeHead(body ? 202 : 405).end()
    const { id, method, params } = body
    const serverInfo = { name: 'shop', version: '1' }
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
      'tools/list': { tools: [{ name: 'stock', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: '17 oats' }] },
    }[method]
    const reply = result ? { result } : { error: { code: -32601, message: 'Unknown.' } }
    return json({ jsonrpc: '2.0', id, ...reply })(response)
  })
  const headers = [{ name: 'Authorization', value: 'Bearer from-the-editor' }]
  const mcpServers = [{ type: 'http', name: 'shop', url: server.url, headers }]
  const { editor, id, model } = await startEditor(t, { mcpServers, steps: [calls('shop__stock', {}), DONE] })
  const ended = editor.prompt(id, 'Go.')
  const question = await editor.nextQuestion()
  question.choose('once')
  await ended
  assert.match(sent(model), /17 oats/)
  const call = server.requests.find(({ body }) => body?.method === 'tools/call')
  assert.equal(call.headers.authorization, 'Bearer from-the-editor')
})

for (const [what, reply, stopReason, cause] of [
  [
    'a filtered reply',
    chunk({ content: 'Well' }, 'content_filter'),
    'refusal',
    /ended the reply with "content_filter"/,
  ],
  ['an answer that is always cut', chunk({ content: 'And' }, 'length'), 'max_tokens', /output limit 4 times/],
  ['thinking that is always cut', chunk({ reasoning_content: 'Hmm' }, 'length'), 'max_tokens', /Gave up after 4/],
]) {
  test(`${what} ends the prompt with ${stopReason}, and the cause is shown`, async (t) => {
    const server = await wireServer(t, events(reply, '[DONE]'))
    const { editor, id } = await startEditor(t, { baseUrl: server.url })
    assert.deepEqual(await editor.prompt(id, 'Go.'), { stopReason })
    assert.match(editor.said(), cause)
  })
}

test('the step limit is a stop reason, and a failure is an error with its cause', async (t) => {
  const steps = [calls('list_files', {}), { status: 400, message: 'No oats.' }]
  const { editor, id } = await startEditor(t, { steps, maxSteps: 1 })
  assert.deepEqual(await editor.prompt(id, 'Go.'), { stopReason: 'max_turn_requests' })
  await assert.rejects(editor.prompt(id, 'Go.'), { code: -32603, message: /No oats/ })
  await assert.rejects(editor.request('session/new', { cwd: 'here', mcpServers: [] }), /not an absolute path/)
})

test('with no model the editor is asked to sign in, by the setup that it is offered', async (t) => {
  const capabilities = { auth: { terminal: true } }
  const { editor, id, agent } = await startEditor(t, { model: undefined, baseUrl: undefined, capabilities })
  assert.deepEqual(agent.authMethods[0].args, ['--setup'])
  await assert.rejects(editor.prompt(id, 'Go.'), { code: -32000, message: /tackle setup/ })
})
