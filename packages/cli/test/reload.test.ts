import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { existsSync, renameSync, symlinkSync } from 'node:fs'
import { describe, test } from 'node:test'
import { setImmediate as tick } from 'node:timers/promises'
import { callTool, startModelServer, tempWorkspace, testAgent } from '@tackle/testkit'
import { Conversation } from '../src/chat/conversation.ts'
import { Transcript } from '../src/chat/transcript.ts'
import { Watcher } from '../src/chat/watcher.ts'
import { modelFlags } from './command.ts'
import { eventually, NEEDS_TMUX, openTerminal } from './terminal.ts'

const PLUGIN = `import { name } from './name.mjs'
export const inject = ['tools']
export function apply(ctx) {
  ctx.tools.register({ name, description: 'A tool.', parameters: {}, execute: () => name })
  ctx.effect(() => {
    const [timer, listener] = [setInterval(() => {}, 1e6), () => {}]
    process.on('SIGUSR2', listener)
    return () => { clearInterval(timer); process.off('SIGUSR2', listener) }
  })
}`
const named = (name) => `export const name = '${name}'`
const FILES = {
  'my.yml': 'extends: standard\nplugins:\n  - name: ./plugin.ts\n',
  'plugin.ts': PLUGIN,
  'name.mjs': named('first'),
}
const bash = (command) => ({ calls: [{ name: 'bash', args: { command } }] })

/** As editors do it: a new file takes the old one's name. */
function save(workspace, name, text) {
  workspace.write({ [`${name}~`]: text })
  renameSync(workspace.path(`${name}~`), workspace.path(name))
}

async function chat(t, steps, ...args) {
  const workspace = tempWorkspace(t, { ...FILES, 'policy.yml': 'tools: {}\n' })
  const server = await startModelServer(t, steps)
  const terminal = openTerminal(t, workspace, [...modelFlags(server), '--preset', 'my.yml', '--yes', ...args])
  await terminal.settles()
  return { workspace, server, terminal }
}

describe('in a terminal', { ...NEEDS_TMUX, concurrency: 3 }, () => {
  test('a save is announced and waits for /reload, which keeps the conversation and the shell', async (t) => {
    const steps = [bash('KEPT=oats'), { text: 'Set.' }, bash('echo "[$KEPT]"'), { text: 'Read.' }]
    const { workspace, server, terminal } = await chat(t, steps, '--policy', 'policy.yml')
    terminal.enter('set it')
    await terminal.settles('Set.')
    save(workspace, 'name.mjs', `import fs from 'node:fs'\nfs.writeFileSync('imported', '')\n${named('second')}`)
    await terminal.sees('name.mjs changed. /reload applies it.')
    save(workspace, 'policy.yml', 'tools:\n  deny: [grep]\n')
    await terminal.sees('policy.yml changed.')
    terminal.enter('/new')
    await terminal.settles(/Run\s+\/reload\s+first/)
    assert.ok(!existsSync(workspace.path('imported')))

    terminal.enter('/reload')
    await terminal.settles('Reloaded my.yml.\n+ second\n- grep\n- first')
    terminal.enter('read it')
    await terminal.settles('Read.')
    const { messages, tools } = server.requests.at(-1).body
    assert.match(JSON.stringify(messages), /set it.*\[oats\]/)
    assert.ok(tools.some((tool) => tool.function.name === 'second'))
  })

  test('--watch applies a save after the turn, keeps the last good version, and notices the mending', async (t) => {
    const steps = [bash('until [ -e go ]; do sleep 0.05; done'), { calls: [{ name: 'first' }] }, { text: 'Done.' }]
    const { workspace, terminal } = await chat(t, steps, '--watch')
    terminal.enter('wait')
    await terminal.sees('bash until')
    save(workspace, 'name.mjs', named('second'))
    await terminal.sees('applied when the turn ends')
    workspace.write({ go: '' })
    await terminal.settles(/✓ first.*Done\..*\+ second/s)

    workspace.write({ 'new.ts': '\nconst a = (;' })
    save(workspace, 'my.yml', `${FILES['my.yml']}  - name: ./new.ts\n`)
    await terminal.settles(/new\.ts:2.*The last good version stays/s)
    terminal.enter('/why second')
    await terminal.sees('second is visible')
    save(workspace, 'new.ts', PLUGIN.replace('name.mjs', 'other.mjs'))
    await terminal.settles('./other.mjs')
    save(workspace, 'other.mjs', named('third'))
    await terminal.settles('+ third')
  })
})

test('the watcher hears every atomic save, through a symlink too, and nothing of other files', async (t) => {
  const workspace = tempWorkspace(t, { 'real/a.yml': '' })
  const link = workspace.path('link.yml')
  symlinkSync(workspace.path('real/a.yml'), link)
  const heard = []
  const watcher = new Watcher(
    () => [link],
    (files) => heard.push(...files),
  )
  t.after(() => watcher.close())
  for (const count of [1, 2]) {
    save(workspace, 'other.yml', 'x')
    save(workspace, 'real/a.yml', 'x')
    await eventually(() => heard.length === count)
  }
  assert.deepEqual([heard, watcher.unapplied], [[link, link], [link]])
  await watcher.across(async () => {})
  assert.deepEqual(watcher.unapplied, [])
})

test('100 reloads, some of them broken, leak no listener, watcher or process', async (t) => {
  const workspace = tempWorkspace(t, FILES)
  const agent = await testAgent(t, { workspace, preset: workspace.path('my.yml') })
  const transcript = new Transcript({ width: 80, height: 24, print() {} }, 0)
  const conversation = new Conversation({ agent, options: {}, transcript, watch: false, onChange() {}, onReturn() {} })
  t.after(() => conversation.close())
  const census = async () => {
    const shell = (await callTool(agent, 'bash', { command: 'echo $$' })).text
    await tick()
    const processes = execFileSync('ps', ['-A', '-o', 'ppid=,pid=,comm='], { encoding: 'utf8' }).split('\n')
    return {
      shell,
      children: processes.filter((line) => Number.parseInt(line, 10) === process.pid && !line.endsWith(' ps')),
      listeners: process.eventNames().map((name) => [name, process.listenerCount(name)]),
      resources: process
        .getActiveResourcesInfo()
        .filter((kind) => !/Req|Immediate/.test(kind))
        .sort(),
      files: agent.harness.files,
    }
  }

  await conversation.reload()
  const before = await census()
  for (let round = 1; round <= 100; round++) {
    const isBroken = round % 10 === 5
    // A name that is taken fails late, when the other plugins have started.
    save(workspace, 'name.mjs', named(isBroken ? 'bash' : `tool_${round}`))
    // Most rounds load the smaller preset, which takes half the time.
    save(workspace, 'my.yml', round % 10 === 0 ? FILES['my.yml'] : FILES['my.yml'].replace('standard', 'minimal'))
    await (isBroken ? assert.rejects(conversation.reload(), /last good version/) : conversation.reload())
  }
  assert.equal((await callTool(agent, 'tool_100')).text, 'tool_100')
  assert.deepEqual(await census(), before)
})
