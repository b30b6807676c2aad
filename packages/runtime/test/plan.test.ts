import assert from 'node:assert/strict'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { callTool, tempWorkspace } from '@tackle/testkit'
import { startService } from '../../channels/stand-ins.ts'
import { withDestinations } from '../../channels/test/rig.ts'
import { scriptedChat, spoken } from './rig.ts'

const DONE = { text: 'Done.' }
const call = (name, args) => ({ calls: [{ name, args }] })
const FILE = { path: 'made.txt', content: 'x' }
const WRITE = call('write_file', FILE)

test('a plan changes nothing, through subagents, reloads, presets and restarts, until it is accepted', async (t) => {
  const steps = [call('sessions_spawn', { task: 'Write it.' }), WRITE, DONE, { text: 'The plan.' }, WRITE, DONE]
  const { chat: first, workspace, requests, restart } = await scriptedChat(t, steps, { preset: 'assistant' })
  const refuses = async ({ agent }) => {
    assert.match((await agent.call('bash', { command: 'touch made.txt' })).error?.message, /accepts a plan/)
  }
  await assert.rejects(first.perform('/plan accept'), /not on/)
  await first.perform('/plan make a file')
  assert.match(spoken(requests[0].messages)[0], /Plan mode is on.*make a file/s)
  assert.match(spoken(requests[2].messages).at(-1), /Nothing may change until the user accepts a plan/)
  await callTool(first.agent, 'list_files')
  for (const command of ['/reload', '/rewind 1 conversation', '/preset minimal']) {
    await first.perform(command)
    await refuses(first)
  }

  const { chat, resume } = await restart({ preset: 'minimal' })
  t.after(chat.watch(() => {}))
  assert.equal(chat.status.planning, true)
  await resume(chat)
  await refuses(chat)
  assert.equal(existsSync(workspace.path('made.txt')), false)
  await chat.perform('/plan accept')
  assert.deepEqual([chat.status.planning, existsSync(workspace.path('made.txt'))], [false, true])
})

test('a plan sends no message, and adds, runs and removes no job', async (t) => {
  const service = await startService(t)
  const workspace = tempWorkspace(t)
  const preset = withDestinations(workspace, { ops: { type: 'webhook', url: service.url } })
  const { chat } = await scriptedChat(t, [], { workspace, preset })
  const { agent } = chat
  const job = { action: 'add', when: 'in 1h', prompt: 'Write it.' }
  const { id } = (await callTool(agent, 'cron', job)).value

  await chat.perform('/plan')
  for (const [name, args] of [
    ['message', { text: 'Hello.' }],
    ['cron', job],
    ['cron', { action: 'run', id }],
    ['cron', { action: 'remove', id }],
  ]) {
    assert.equal((await agent.call(name, args)).error?.code, 'denied', JSON.stringify(args))
  }
  const { jobs } = (await callTool(agent, 'cron', { action: 'list' })).value
  assert.deepEqual([jobs.map((listed) => listed.id), service.received], [[id], []])

  await chat.perform('/plan off')
  await callTool(agent, 'message', { text: 'Hello.' })
  assert.equal(service.received.length, 1)
})

const DAMAGES = {
  'cut short': (line) => `${line.slice(0, -8)}\n`,
  'torn at the end of the log': (line) => line.slice(0, -8),
  'without its start': (line) => line.slice(9),
  'without its field': (line) => line.replace('active', 'act1ve'),
  'of an unknown type': (line) => line.replace('plan', 'plam'),
  'written onto a torn one': (line) => `{"seq":90,"time":1,"type":"notice","te${line}`,
  'turned to zeros': (line) => `${'\0'.repeat(line.length)}\n`,
}

for (const [how, damage] of Object.entries(DAMAGES)) {
  test(`a plan line that is ${how} leaves plan mode on, in a fork too, until it is turned off`, async (t) => {
    const warnings = []
    const onWarning = (text) => warnings.push(text)
    const { chat: first, runtime, restart } = await scriptedChat(t, [DONE], { onWarning })
    for (const input of ['/plan', '/plan off', 'go', '/plan']) await first.perform(input)
    await first.release()
    const log = join(runtime.agents.store.folderOf(first.id), 'log.jsonl')
    writeFileSync(log, readFileSync(log, 'utf8').replace(/.*\n$/, damage))

    const { chat, resume, runtime: second } = await restart()
    t.after(chat.watch(() => {}))
    assert.equal(chat.status.planning, true)
    for (const resumed of [second.chats.find(second.chats.fork(chat.id)), chat]) {
      assert.equal((await (await resume(resumed)).call('write_file', FILE)).error?.code, 'denied')
    }
    assert.match(warnings.join(), /Plan mode is on, since a damaged line/)
    await chat.perform('/plan off')
    await chat.release()
    await callTool(await resume(chat), 'write_file', FILE)
  })
}

test('damage inside a turn does not turn plan mode on', async (t) => {
  const { chat: first, runtime, restart } = await scriptedChat(t, [DONE], { onWarning() {} })
  await first.perform('go')
  await first.release()
  const log = join(runtime.agents.store.folderOf(first.id), 'log.jsonl')
  writeFileSync(log, readFileSync(log, 'utf8').replace(/^.*"type":"assistant".*$/m, 'nonsense'))
  const { chat, resume } = await restart()
  await callTool(await resume(chat), 'write_file', FILE)
})
