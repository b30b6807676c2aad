// What every front end must do alike. Each case runs against the built command three times.

import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { Readable } from 'node:stream'
import { describe, test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { connectEditor } from '../packages/acp/test/editor.ts'
import { BIN, cleanEnv, modelFlags, tackle } from '../packages/cli/test/command.ts'
import { NEEDS_TMUX, openTerminal } from '../packages/cli/test/terminal.ts'
import { until } from '../packages/runtime/test/rig.ts'
import { defer } from '../packages/testkit/src/scope.ts'

const PRESET = 'extends: minimal\nplugins:\n  - { id: mine, name: ./mine.js }\n'
const FILES = {
  'my.yml': PRESET,
  'policy.yml': 'tools: { deny: [grep] }\n',
  'mine.js': `export const inject = ['tools', 'commands']
    export function apply({ tools, commands }) {
      const tool = (name, more) => tools.register({ name, description: 'A tool.', parameters: {}, ...more })
      commands.register({ name: 'greet', description: 'Greets', run: (_, who) => 'Hello, ' + who })
      commands.register({ name: 'review', description: 'Reviews', run: (_, file) => ({ prompt: 'Look over ' + file }) })
      tool('strand', { execute: () => new Promise(() => setTimeout(() => { throw new Error('out of oats') })) })
      tool('quit', { execute: () => process.exit(0) })
      tool('chart', { execute: () => 'up-and-up', display: { view: () => ({ kind: 'chart', points: [1] }) } })
    }`,
}
const calls = (name, args = {}) => ({ calls: [{ name, args }] })

function start(t, workspace, args) {
  const child = spawn(process.execPath, [BIN, ...args], {
    cwd: workspace.cwd,
    env: cleanEnv(workspace),
    stdio: ['pipe', 'pipe', 'ignore'],
  })
  const closed = once(child, 'close')
  defer(t, () => child.kill() && closed)
  return child
}

/** Each gives `enter(text)`, `answer(isYes)`, `stop()`, `idle()`, and `shown()`: all that the user has been shown. */
const FRONT_ENDS = {
  async terminal(t, workspace, flags) {
    const terminal = openTerminal(t, workspace, flags, { columns: 400 })
    await terminal.settles()
    return {
      enter: terminal.enter,
      async answer(isYes) {
        await terminal.sees('Allow?')
        terminal.press(isYes ? 'y' : 'n')
      },
      stop: () => terminal.press('Escape'),
      idle: () => terminal.settles(),
      shown: terminal.text,
    }
  },

  async web(t, workspace, flags) {
    const { stdout } = start(t, workspace, ['web', '--port', '0', '--no-open', ...flags])
    const { origin, hash } = new URL((await once(createInterface({ input: stdout }), 'line'))[0])
    const headers = { authorization: `Bearer ${hash.replace('#token=', '')}` }
    const lines = []
    let session = ''
    const status = () => lines.findLast(({ type }) => type === 'status')
    async function post(path, body = {}) {
      const response = await fetch(`${origin}/api/sessions${session}${path}`, {
        method: 'POST',
        headers,
        body: JSON.stringify(body),
      })
      lines.push(await response.json())
      return lines.at(-1)
    }
    return {
      async enter(text) {
        if (session) return post('/messages', { text })
        session = `/${(await post('', { text })).id}`
        const { body } = await fetch(`${origin}/api/sessions${session}/events`, { headers })
        createInterface({ input: Readable.fromWeb(body) })
          .on('line', (line) => lines.push(JSON.parse(line)))
          .on('error', () => {})
      },
      async answer(isYes) {
        const questionId = await until(() => status()?.questionId)
        await post('/answers', { questionId, choice: isYes ? 'once' : 'no' })
      },
      stop: () => post('/stop'),
      idle: () => until(() => status()?.state === 'idle'),
      shown: () => JSON.stringify(lines),
    }
  },

  async acp(t, workspace, flags) {
    const { stdin, stdout } = start(t, workspace, ['acp', ...flags])
    const editor = connectEditor(t, stdin, stdout)
    await editor.request('initialize', { protocolVersion: 1 })
    const { sessionId } = await editor.request('session/new', { cwd: workspace.cwd, mcpServers: [] })
    const errors = []
    let prompting = Promise.resolve()
    return {
      enter(text) {
        prompting = editor.prompt(sessionId, text).catch(({ message }) => errors.push(message))
      },
      answer: async (isYes) => (await editor.nextQuestion()).choose(isYes ? 'once' : 'no'),
      stop: () => editor.notify('session/cancel', { sessionId }),
      idle: () => prompting,
      shown: () => editor.said() + JSON.stringify([editor.updates, errors]),
    }
  },
}

for (const [name, openFrontEnd] of Object.entries(FRONT_ENDS)) {
  async function open(t, steps, { workspace = tempWorkspace(t, FILES), flags = [] } = {}) {
    const model = await startModelServer(t, steps)
    const user = await openFrontEnd(t, workspace, ['--preset', 'my.yml', ...flags, ...modelFlags(model)])
    async function sees(pattern) {
      await until(() => pattern.test(user.shown())).catch(() => assert.match(user.shown(), pattern))
      await user.idle()
    }
    async function does(text, pattern) {
      await user.enter(text)
      await sees(pattern)
    }
    return { ...user, sees, does, workspace, sent: () => JSON.stringify(model.requests.at(-1).body) }
  }

  describe(name, name === 'terminal' ? NEEDS_TMUX : {}, () => {
    test('commands show text or start a turn, and other text with a slash is a message', async (t) => {
      const user = await open(t, [{ text: 'Looks fine.' }, { text: 'Clear it.' }])
      await user.does('/greet 世界', /Hello, 世界/)
      await user.does('/why bash', /bash is visible/)
      await user.does('/review a.js', /Looks fine\./)
      assert.match(user.sent(), /Look over a\.js/)
      await user.does('/preset readonly', /Switched to readonly/)
      await user.does('/tmp is full', /Clear it\./)
      assert.match(user.sent(), /Look over a\.js.*\/tmp is full/)
      assert.doesNotMatch(user.sent(), /"name":"bash"/)
    })

    test('a call waits for its answer, a stop ends it, and the chat goes on', async (t) => {
      const bash = (command) => calls('bash', { command })
      const steps = [
        bash('touch refused'),
        { text: 'Not then.' },
        bash('touch begun; sleep 600'),
        { text: 'Still here.' },
      ]
      const user = await open(t, steps)
      await user.enter('one')
      await user.answer(false)
      await user.sees(/Not then\./)
      await user.enter('two')
      await user.answer(true)
      await until(() => existsSync(user.workspace.path('begun')))
      await user.stop()
      await user.sees(/cancelled/i)
      await user.does('three', /Still here\./)
      assert.ok(!existsSync(user.workspace.path('refused')))
    })

    test('an edited preset waits for /reload, and a stored session escapes no policy', async (t) => {
      const workspace = tempWorkspace(t, FILES)
      const earlier = await startModelServer(t, [{ text: 'Free.' }])
      const { stderr } = await tackle(workspace, ['run', 'hi', '--preset', 'minimal', ...modelFlags(earlier)])
      const user = await open(t, [{ text: 'First.' }, { text: 'Second.' }], {
        workspace,
        flags: ['--policy', 'policy.yml'],
      })
      await user.does(`/resume ${/session (\S+)/.exec(stderr)[1]}`, /ran with neither --policy nor --agent/)

      workspace.write({ 'my.yml': PRESET.replace('minimal', 'standard') })
      await user.does('/new', /Changed since it was loaded/)
      await user.does('one', /First\./)
      assert.doesNotMatch(user.sent(), /"name":"apply_patch"/)
      await user.does('/reload', /\+ apply_patch/)
      await user.does('two', /Second\./)
      assert.match(user.sent(), /"name":"apply_patch"/)
    })

    test("a plugin's stray throw, its exit and its unknown card each cost one call at most", async (t) => {
      const user = await open(t, [calls('strand'), calls('quit'), calls('chart'), { text: 'Alive.' }])
      await user.does('go', /Alive\./)
      assert.match(user.shown(), /the plugin \\?"mine\\?" \(.*my\.yml:3\) left an error unhandled: out of oats/)
      assert.match(user.shown(), /up-and-up/)
      assert.match(user.sent(), /It was stopped, since.*out of oats.*process\.exit\(0\)/)
    })
  })
}

test('tackle run takes the same commands', async (t) => {
  const workspace = tempWorkspace(t, FILES)
  const model = await startModelServer(t, [{ text: 'Looks fine.' }, { text: 'Clear it.' }])
  const run = (text) => tackle(workspace, ['run', text, '--preset', 'my.yml', ...modelFlags(model)])
  assert.equal((await run('/greet you')).stdout, 'Hello, you\n')
  assert.equal((await run('/review a.js')).stdout, 'Looks fine.\n')
  assert.equal((await run('/tmp is full')).stdout, 'Clear it.\n')
  assert.match(JSON.stringify(model.requests), /Look over a\.js.*\/tmp is full/)
  assert.equal((await run('/effort huge')).code, 1)
})
