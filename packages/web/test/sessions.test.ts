import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import { startHeldModel, startWeb, until } from './rig.ts'

const TOUCH = { calls: [{ name: 'bash', args: { command: 'touch made' } }] }
const ofType = (lines, type) => lines.filter((line) => line.type === type)

test('a stream that begins mid-step gets the rest of the log and the reply so far, once', async (t) => {
  const model = await startHeldModel(t)
  const web = await startWeb(t, { baseUrl: model.url })
  const { id, stream: first } = await web.begin()
  await model.say('One, ')
  await first.next('delta')
  await model.say('two, ')
  await first.next('delta')
  first.close()

  const second = await web.watch(id, 2)
  await second.next('status')
  await model.say('three.')
  await model.end()
  await second.turnEnd()
  assert.deepEqual(
    ofType(second.lines, 'delta').map(({ text }) => text),
    ['One, two, ', 'three.'],
  )
  const numbers = second.lines.flatMap(({ seq }) => seq ?? [])
  assert.deepEqual(
    numbers,
    numbers.map((_seq, index) => index + 3),
  )
})

test("a stream that begins mid-call gets the call's output so far", async (t) => {
  const steps = [{ calls: [{ name: 'bash', args: { command: 'echo early; sleep 600' } }] }]
  const web = await startWeb(t, { steps, answer: () => ({ choice: 'once' }) })
  const { id, stream } = await web.begin()
  await stream.next('progress')
  assert.match((await (await web.watch(id)).next('progress')).text, /early/)
})

test('a message sent during a turn goes with the next step', async (t) => {
  const web = await startWeb(t, { steps: [TOUCH, { text: 'Done.' }] })
  const { id, stream } = await web.begin()
  const question = await stream.next('question')
  assert.equal((await web.post(`/sessions/${id}/messages`, { text: 'And hurry.' })).queued, true)
  await stream.next('status', ({ queued }) => queued[0] === 'And hurry.')
  await web.post(`/sessions/${id}/answers`, { questionId: question.id, choice: 'once' })
  await stream.turnEnd()
  assert.match(JSON.stringify(web.model.requests[1].body.messages.at(-1)), /And hurry/)
  assert.deepEqual(stream.lines.at(-1).queued, [])
})

test('an answer for the session is not asked for again', async (t) => {
  const web = await startWeb(t, { steps: [TOUCH, TOUCH, { text: 'Done.' }] })
  const { id, stream } = await web.begin()
  const question = await stream.next('question')
  await web.post(`/sessions/${id}/answers`, { questionId: question.id, choice: 'session' })
  await stream.turnEnd()
  assert.deepEqual(
    ofType(stream.lines, 'result').map(({ ok }) => ok),
    [true, true],
  )
})

test('a stop closes the open question, and a queued message outlives the release', async (t) => {
  const web = await startWeb(t, { steps: [TOUCH, { text: 'Done.' }] })
  const { id, stream } = await web.begin()
  const question = await stream.next('question')
  await web.post(`/sessions/${id}/messages`, { text: 'Queued.' })
  assert.equal((await web.post(`/sessions/${id}/release`)).status, 409)
  await web.post(`/sessions/${id}/stop`)
  assert.equal((await stream.turnEnd()).outcome, 'cancelled')
  assert.equal((await web.post(`/sessions/${id}/answers`, { questionId: question.id, choice: 'once' })).status, 409)
  assert.ok(!existsSync(web.workspace.path('made')))

  await web.post(`/sessions/${id}/release`)
  await web.post(`/sessions/${id}/messages`, { text: 'Next.' })
  await stream.turnEnd()
  assert.deepEqual(
    ofType(stream.lines, 'user').map(({ content }) => content[0].text),
    ['Go.', 'Queued.', 'Next.'],
  )
})

test('viewing a session takes no lock, and continuing it brings what the terminal added', async (t) => {
  const workspace = tempWorkspace(t)
  const terminal = await testAgent(t, { workspace, steps: [{ text: 'First.' }, { text: 'Second.' }] })
  await terminal.send('One.').result
  const { id } = terminal.session.header
  const web = await startWeb(t, { workspace, steps: [{ text: 'Third.' }] })
  const stream = await web.watch(id)
  assert.equal((await stream.next('status')).held, false)
  const message = { text: 'Three.', model: 'openai-compatible/scripted' }
  assert.match((await web.post(`/sessions/${id}/messages`, message)).error.message, /in use/)

  await terminal.send('Two.').result
  await terminal.close()
  await web.post(`/sessions/${id}/messages`, message)
  await stream.next('turn_end', ({ text }) => text === 'Third.')
  assert.deepEqual(
    ofType(stream.lines, 'turn_end').map(({ text }) => text),
    ['First.', 'Second.', 'Third.'],
  )
})

test('a session that no page shows is released, and the terminal continues it', async (t) => {
  const web = await startWeb(t, { steps: [{ text: 'Here.' }, { text: 'There.' }] })
  const { id, stream } = await web.begin()
  await stream.turnEnd()
  const resume = () => testAgent(t, { workspace: web.workspace, resume: id })
  await assert.rejects(resume(), /in use/)
  stream.close()
  const agent = await until(() => resume().catch(() => undefined))
  assert.equal((await agent.send('Go on.').result).text, 'There.')
})

test('many sessions run at once on one load of their preset', async (t) => {
  const workspace = tempWorkspace(t, {
    'my.yml': 'plugins:\n  - { id: tally, name: ./tally.js }\n',
    'tally.js':
      "import fs from 'node:fs'\nexport const apply = (ctx) => fs.appendFileSync(ctx.preset.cwd + '/loads', '.')\nexport const inject = ['preset']",
  })
  const echo = ({ body }) => ({ text: /Number \d+/.exec(JSON.stringify(body.messages))[0] })
  const web = await startWeb(t, { workspace, preset: workspace.path('my.yml'), steps: Array(20).fill(echo) })
  const texts = Array.from({ length: 20 }, (_item, index) => `Number ${index}`)
  const answers = texts.map(async (text) => (await (await web.begin({ text })).stream.turnEnd()).text)
  assert.deepEqual(await Promise.all(answers), texts)
  assert.equal(String(workspace.read('loads')), '.')
  assert.equal((await web.get('/sessions?limit=15')).sessions.length, 15)
})
