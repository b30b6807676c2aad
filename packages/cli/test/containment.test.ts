import assert from 'node:assert/strict'
import { test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { modelFlags, tackle } from './command.ts'

const CALL = [{ calls: [{ name: 'probe' }] }, { text: 'Alive.' }]
const tool = (execute) =>
  `ctx.tools.register({ name: 'probe', description: 'A tool.', parameters: {}, execute: ${execute} })`

/** Runs a task with a plugin whose `apply` has the given body. */
async function runWith(t, body, flags = undefined) {
  const workspace = tempWorkspace(t, {
    'my.yml': 'extends: base\nplugins:\n  - { id: mine, name: ./mine.js }\n',
    'mine.js': `export const inject = ['tools', 'models']
      const boom = () => { throw new Error('out of oats') }
      export function apply(ctx) { ${body} }`,
  })
  const server = await startModelServer(t, CALL)
  const run = await tackle(workspace, ['run', 'go', '--preset', 'my.yml', ...(flags ?? modelFlags(server))])
  return { ...run, sent: JSON.stringify(server.requests.at(-1)?.body) }
}

const warningsOf = ({ stderr }) => stderr.match(/^warning: the plugin "mine" .* out of oats/gm) ?? []

for (const [place, body] of [
  ['an interval that apply set', 'setInterval(boom, 1)'],
  ["a guard's callback", 'ctx.tools.guard(() => void process.nextTick(boom))'],
  ["a listener's promise", "ctx.on('turn/start', () => void Promise.resolve().then(boom))"],
]) {
  test(`a throw from ${place} is one warning that names the row, and the run goes on`, async (t) => {
    const run = await runWith(t, `${body}; ${tool("() => 'ok'")}`)
    assert.deepEqual([run.code, run.stdout, warningsOf(run).length], [0, 'Alive.\n', 1])
  })
}

test('a throw in code that all calls share fails the call that it leaves waiting', async (t) => {
  const body = `let isAsked = false; setInterval(() => isAsked && boom(), 50)
    ${tool('() => new Promise(() => { isAsked = true })')}`
  const { stdout, sent } = await runWith(t, body)
  assert.equal(stdout, 'Alive.\n')
  assert.match(sent, /It was stopped, since the plugin .*mine.* out of oats/)
})

test("a throw from a model adapter's callback fails the turn that it strands", async (t) => {
  const body = `ctx.models.register({
    api: 'mine',
    providers: [{ name: 'mine', api: 'mine', baseUrl: 'http://127.0.0.1:1', keyOptional: true }],
    request: () => new Promise(() => setTimeout(boom)),
  })`
  const { code, stderr } = await runWith(t, body, ['--model', 'mine/x'])
  assert.equal(code, 1)
  assert.match(stderr, /^error: .*the plugin "mine".* out of oats/m)
})
