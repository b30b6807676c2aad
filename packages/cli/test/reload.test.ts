import assert from 'node:assert/strict'
import { existsSync, renameSync } from 'node:fs'
import { describe, test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { modelFlags } from './command.ts'
import { NEEDS_TMUX, openTerminal } from './terminal.ts'

const PLUGIN = `import { name } from './name.mjs'
export const inject = ['tools']
export function apply(ctx) {
  ctx.tools.register({ name, description: 'A tool.', parameters: {}, execute: () => name })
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
    await terminal.settles(/Changed since it was loaded.*\/reload/s)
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
