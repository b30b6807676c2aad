import assert from 'node:assert/strict'
import { test } from 'node:test'
import { textOf } from '@tackle/host'
import * as z from 'zod'
import { openWithPolicy } from './setup.ts'

const LIMITS = { warningThreshold: 3, criticalThreshold: 5, globalCircuitBreakerThreshold: 7 }
const DONE = { text: 'done' }
const call = (name, args = {}) => ({ calls: [{ name, args }] })
const look = (at) => call('look', { at })
const times = (count, ...steps) => Array.from({ length: count }, () => steps).flat()

/** Plays turns, and draws each call of the model: `.` ran, `w` was warned of, `b` was blocked. */
async function play(t, steps, { loopDetection = LIMITS, agents, turns = 1, ...options } = {}) {
  let ticks = 0
  const tools = [
    { name: 'look', parameters: { at: z.unknown() } },
    { name: 'job', parameters: { live: z.boolean() }, isWaiting: ({ live }) => live },
    { name: 'tick', execute: () => String(ticks++) },
    {
      name: 'batch',
      async execute(_args, exec) {
        const results = []
        while (results.length < 10) results.push(await exec.call('look', { at: 'a' }))
        return results.map(({ content }) => textOf(content)).join('')
      },
    },
  ]
  const policy = { tools: { loopDetection }, agents }
  const { agent } = await openWithPolicy(t, policy, { tools, steps: [...steps, DONE], ...options })
  let ending = {}
  for (let turn = 0; turn < turns; turn++) ending = await agent.send('go').result
  const marks = agent.session.events
    .filter((event) => event.type === 'result' && !event.parentId)
    .map(({ content }) =>
      /blocked as a loop/.test(textOf(content)) ? 'b' : /a loop/.test(textOf(content)) ? 'w' : '.',
    )
  return { agent, marks: marks.join(''), ...ending }
}

test('a repeated call is warned of, then blocked and still counted, then ends the run', async (t) => {
  const { marks, outcome, error } = await play(t, times(20, look('a')))
  assert.deepEqual([marks, outcome], ['..wwbbb', 'failed'])
  assert.match(error, /Loop detection ended the run at look/)
})

test('waiting on a live job is no loop, and asking after one that has ended is', async (t) => {
  const { marks } = await play(t, [...times(9, call('job', { live: true })), ...times(9, call('job', { live: false }))])
  assert.equal(marks, '...........wwbbb')
})

test('the built-in presets warn at 10, block at 20 and end at 30', async (t) => {
  const { marks } = await play(t, times(40, look('a')), { loopDetection: {} })
  assert.equal(marks, '.'.repeat(9) + 'w'.repeat(10) + 'b'.repeat(11))
})

test('cycles of two and of three calls are loops', async (t) => {
  assert.equal((await play(t, times(20, look('a'), look('b')))).marks, '....wwbbb')
  assert.equal((await play(t, times(20, look('a'), look('b'), look('c')))).marks, '......wwbbb')
})

test('the order of keys does not disguise a repeat', async (t) => {
  const { marks } = await play(t, times(5, look({ a: 1, b: 2 }), look({ b: 2, a: 1 })))
  assert.equal(marks, '..wwbbb')
})

test('a call that keeps failing before it runs ends the run too', async (t) => {
  const { marks, outcome } = await play(t, times(20, call('nothing')))
  assert.deepEqual([marks, outcome], ['..wwwww', 'failed'])
})

test('polling that makes progress is left alone, with a pause in between too', async (t) => {
  assert.equal((await play(t, times(10, call('tick'), look('pause')))).marks, '.'.repeat(20))
})

test('going over the same files a second time is no loop', async (t) => {
  assert.equal((await play(t, times(2, ...[...'abcdefgh'].map(look)))).marks, '.'.repeat(16))
})

test('a new result lifts the block', async (t) => {
  const { marks, outcome } = await play(t, [...times(5, look('a')), call('tick'), look('a')])
  assert.deepEqual([marks, outcome], ['..wwb..', 'done'])
})

test('a new message from the user starts the count afresh', async (t) => {
  const { marks, outcome } = await play(t, times(9, look('a')), { turns: 2 })
  assert.deepEqual([marks, outcome], ['..wwbbb..', 'done'])
})

test('calls made by code or by a program are not counted, but the call that ran the code is', async (t) => {
  const { agent, marks } = await play(t, times(3, call('batch')))
  assert.equal(marks, '..w')
  for (let i = 0; i < 10; i++) assert.equal(textOf((await agent.call('look', { at: 'a' })).content), 'ran')
})

test("a file's settings override the preset's one by one, and an agent's override those", async (t) => {
  const row = { tools: { loopDetection: LIMITS } }
  const steps = times(8, look('a'))
  assert.equal((await play(t, steps, { row, loopDetection: { warningThreshold: 2 } })).marks, '.wwwbbb')
  const agents = { list: [{ id: 'a', tools: { loopDetection: { enabled: false } } }] }
  assert.equal((await play(t, steps, { agents, agent: 'a' })).marks, '.'.repeat(8))
})

test('a short history does not keep a threshold from being reached', async (t) => {
  const { marks } = await play(t, times(20, look('a')), { loopDetection: { ...LIMITS, historySize: 2 } })
  assert.equal(marks, '..wwbbb')
})
