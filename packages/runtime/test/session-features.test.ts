import assert from 'node:assert/strict'
import { readFileSync, symlinkSync } from 'node:fs'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import { callTool, tempWorkspace } from '@tackle/testkit'
import { attachmentOf } from '../src/attached-files.ts'
import { hanging, idle, scriptedChat, spoken, until } from './rig.ts'

const DONE = { text: 'Done.' }
const call = (name, args) => ({ calls: [{ name, args }] })
const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

test('ask_user reaches the user even under --yes, and is not offered to what a plugin opens', async (t) => {
  const found = {}
  const plugins = [
    { id: 'probe', plugin: { inject: ['agents'], apply: (ctx) => void Object.assign(found, { agents: ctx.agents }) } },
  ]
  const steps = [call('ask_user', { question: 'Which?', choices: ['a', 'b'] }), DONE]
  const { chat, requests } = await scriptedChat(t, steps, { preset: 'standard', hasUser: true, plugins })
  await chat.enter('go')
  const id = await until(() => chat.status.questionId)
  assert.throws(() => chat.questions.answer(id, { choice: 'once' }), /needs an answer in words/)
  chat.questions.answer(id, { choice: 'once', text: 'b' })
  await idle(chat)
  assert.equal(spoken(requests[1].messages).at(-1), 'tool: The user answered: b')
  const job = await found.agents.open({ throwaway: true, answer: () => ({ choice: 'once' }) })
  assert.match(job.explain(['ask_user'])[0].reason, /nobody is there/)
})

test('sessions are found by words and days, renamed, and deleted unless they are busy', async (t) => {
  const { chat, runtime, requests } = await scriptedChat(t, [{ text: '端口是 5433, on Postgres.' }, hanging()])
  const { chats } = runtime
  await chat.perform('Which port?')
  const found = (query) => chats.search(query).then((rows) => rows.map(({ title, match }) => match ?? title))
  assert.deepEqual(await found({ text: 'POSTGRES 端口 which' }), ['端口是 5433, on Postgres.'])
  // The system text is in the log too.
  assert.deepEqual([await found({ text: 'postgres mysql' }), await found({ text: 'harness' })], [[], []])
  const today = new Date(chat.agent.session.header.createdAt).toLocaleDateString('sv')
  assert.deepEqual(await found({ since: today, until: today }), ['Which port?'])
  assert.deepEqual([await found({ until: '2020-01-01' }), await found({ since: '2999-01-01' })], [[], []])
  await assert.rejects(found({ since: '2026-02-30' }), /is not a day/)

  await chat.perform('/rename 数据库\nnotes')
  assert.deepEqual(await found({ text: '数据库' }), ['数据库 notes'])
  assert.throws(() => chats.rename(chat.id, ' '), /1 to 200 characters/)
  assert.match((await chat.perform('/status')).output.text, /1 turn\n.*Model +scripted\/script\n.*Cost +unknown$/s)

  const child = await chat.agent.harness.openSession({ parent: chat.agent })
  child.session.record('test', {})
  await child.close()
  const seen = []
  t.after(chat.watch(({ type }) => seen.push(type)))
  await chat.enter('again')
  await until(() => requests.length === 2)
  await assert.rejects(chats.delete(chat.id), /busy/)
  await chat.stop()
  await idle(chat)
  await chats.delete(chat.id)
  assert.deepEqual([[...runtime.agents.store.list()], seen.includes('deleted')], [[], true])
})

test('attached text and images go to the model, and any other file is stored where it may read it', async (t) => {
  const { chat } = await scriptedChat(t, [DONE], { confine: true })
  const zip = Buffer.from('504b030400000000ff', 'hex')
  const files = [
    { name: 'gbk.txt', bytes: Buffer.from('d6d0cec4b2e2cad4cec4bcfe', 'hex') },
    { name: 'dot.png', bytes: Buffer.from(PNG, 'base64') },
    { name: '../../up.zip', bytes: zip },
    { name: 'long.log', bytes: Buffer.from('a line of the log\n'.repeat(100_000)) },
  ]
  await assert.rejects(chat.enter('', undefined, Array(21).fill(files[0])), /at most 20 files/)
  await chat.enter('', undefined, files)
  await idle(chat)
  const { content } = chat.agent.session.lastEvent('user')
  const [text, caption, , archive, log] = content.map((part) => part.type === 'text' && attachmentOf(part))
  assert.deepEqual(
    [text, caption.name, content[2].type],
    [{ name: 'gbk.txt', text: '中文测试文件' }, 'dot.png', 'image'],
  )
  const [zipPath, logPath] = [archive, log].map(({ text }) => /\[The file is at (.*)\]$/.exec(text)[1])
  assert.deepEqual([zipPath.startsWith(chat.agent.session.folder()), readFileSync(zipPath)], [true, zip])
  assert.ok(textOf(content).length < 100_000)
  assert.match((await callTool(chat.agent, 'read_file', { path: logPath, limit: 1 })).text, /a line of the log/)
})

test('paths are completed and files handed out only within the limits', async (t) => {
  const files = { '.env': 'K=1', '.gitignore': 'out/\n', 'out/main.js': '', 'src/main.ts': 'x', '报告.md': '' }
  const workspace = tempWorkspace(t, files)
  symlinkSync(workspace.home, workspace.path('link'))
  symlinkSync(workspace.path('.env'), workspace.path('harmless'))
  const { chat, runtime } = await scriptedChat(t, [], { workspace, confine: true })
  const paths = async (prefix) => (await chat.completePath(prefix)).map(({ path }) => path)
  assert.deepEqual((await paths('')).sort(), ['.gitignore', 'src/', '报告.md'])
  assert.deepEqual([await paths('MAIN'), await paths('src/m')], [['src/main.ts'], ['src/main.ts']])
  for (const prefix of ['../', 'link/', 'missing/', '.en']) assert.deepEqual(await paths(prefix), [], prefix)
  assert.deepEqual(await runtime.completePath('报'), [{ path: '报告.md', isFolder: false }])
  assert.equal((await chat.locateFile('src/main.ts')).size, 1)
  for (const path of ['.env', 'harmless', 'src', '..', 'link', 'nothing']) {
    await assert.rejects(chat.locateFile(path), { code: 'not_found' }, path)
  }
})

test('a command that asks no model says that its attachments were not sent', async (t) => {
  const { chat } = await scriptedChat(t, [])
  const input = ['/status', '<file path="a.txt">\none\n</file>'].map((text) => ({ type: 'text', text }))
  const { output } = await chat.perform(input, new AbortController().signal)
  assert.match(output.text, /\/status asks no model, so what you attached was not sent\.$/)
})
