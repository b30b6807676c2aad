import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { renameSync, symlinkSync } from 'node:fs'
import { test } from 'node:test'
import { setImmediate as tick } from 'node:timers/promises'
import { callTool, tempWorkspace } from '@tackle/testkit'
import { AcceptedFiles } from '../src/accepted-files.ts'
import { startRuntime, until } from './rig.ts'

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

/** As editors do it: a new file takes the old one's name. */
function save(workspace, name, text) {
  workspace.write({ [`${name}~`]: text })
  renameSync(workspace.path(`${name}~`), workspace.path(name))
}

test('every atomic save is heard once, through a symlink too, and nothing of other files', async (t) => {
  const workspace = tempWorkspace(t, { 'real/a.yml': '' })
  const link = workspace.path('link.yml')
  symlinkSync(workspace.path('real/a.yml'), link)
  const files = new AcceptedFiles()
  files.add([link])
  const heard = []
  t.after(files.watch((saved) => heard.push(...saved)))
  for (const count of [1, 2]) {
    save(workspace, 'other.yml', `${count}`)
    save(workspace, 'real/a.yml', `${count}`)
    await until(() => heard.length === count)
  }
  assert.deepEqual([heard, files.changed()], [[link, link], [link]])
  assert.throws(() => files.accept([]), /Changed since it was loaded/)
  assert.deepEqual([files.accept([link]), files.changed()], [[link], []])
})

test('100 reloads, some of them broken, leak no listener, watcher or process', async (t) => {
  const workspace = tempWorkspace(t, FILES)
  const chat = await startRuntime(t, workspace, { preset: workspace.path('my.yml') }).chats.openLaunched()
  const { agent } = chat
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

  await chat.perform('/reload')
  const before = await census()
  for (let round = 1; round <= 100; round++) {
    const isBroken = round % 10 === 5
    // A name that is taken fails late, when the other plugins have started.
    save(workspace, 'name.mjs', named(isBroken ? 'bash' : `tool_${round}`))
    // Most rounds load the smaller preset, which takes half the time.
    save(workspace, 'my.yml', round % 10 === 0 ? FILES['my.yml'] : FILES['my.yml'].replace('standard', 'minimal'))
    await (isBroken ? assert.rejects(chat.perform('/reload'), /last good version/) : chat.perform('/reload'))
  }
  assert.equal((await callTool(agent, 'tool_100')).text, 'tool_100')
  assert.deepEqual(await census(), before)
})
