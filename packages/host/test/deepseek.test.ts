import assert from 'node:assert/strict'
import { test } from 'node:test'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'

function open(t, source, options = {}) {
  const workspace = tempWorkspace(t, {
    'my.yml': '- name: ./plugin/index.js',
    'plugin/package.json': '{ "type": "module", "dsh": {} }',
    'plugin/index.js': source,
  })
  return testAgent(t, { workspace, preset: workspace.path('my.yml'), ...options })
}

const GREETER = `export const inject = ['tools', 'systemPrompt']
export function apply(ctx) {
  ctx.systemPrompt.section({ name: 'greeter', order: 100, text: () => 'Greet warmly.' })
  ctx.inject(['webServer'], () => { throw new Error('there is none') })
  ctx.tools.register({
    name: 'greet',
    description: 'Greets.',
    parameters: { type: 'object', properties: { who: { type: 'string' } } },
    output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }], presentationMeta: () => 1 },
    presentResult() {},
    finalizeContent: (_, { content }) => [{ type: 'text', text: content[0].text + '!' }],
    execute: async ({ who }, { callId, cwd, signal }) => [who, typeof callId, typeof cwd, signal.aborted].join(),
  })
}`

test("a DeepSeek Harness plugin's tool and section work, and each call asks", async (t) => {
  const questions = []
  const answer = (question) => questions.push(question) && { choice: 'once' }
  const agent = await open(t, GREETER, { answer, steps: [({ system }) => ({ text: system })] })
  assert.equal((await callTool(agent, 'greet', { who: 'Bu' })).text, 'Bu,string,string,false!')
  assert.equal(questions.length, 1)
  assert.match((await agent.send('Hello.').result).text, /Greet warmly\./)
})

for (const [source, need] of [
  ["export const inject = ['tools', 'llm']\nexport function apply() {}", 'the service "llm"'],
  ['export default class { static inject = { sessions: null } }', 'the service "sessions"'],
  ["export function apply(ctx) { ctx.on('tools/pre-execute', () => {}) }", 'the event "tools/pre-execute"'],
  ['export function apply(ctx) { ctx.tools.guard(() => {}) }', 'tools.guard'],
]) {
  test(`one that needs ${need} is refused by name`, async (t) => {
    await assert.rejects(open(t, source), ({ message }) => message.includes(need) && /my\.yml:1/.test(message))
  })
}
