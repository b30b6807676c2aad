import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { median, play } from '../src/play.ts'
import { tackle } from '../src/subjects.ts'

const read = (path) => ({ name: 'read_file', args: { path }, expect: /alpha/ })

test('a run gives one timing for each step', async (t) => {
  const { stepMs, promptBytes } = await play(t, tackle(), tempWorkspace(t, { 'a.txt': 'alpha' }), [
    read('a.txt'),
    read('a.txt'),
  ])
  assert.equal(stepMs.length, 2)
  assert.ok(promptBytes > 1000)
})

test('a step that fails is not timed as if it had worked', async (t) => {
  await assert.rejects(play(t, tackle(), tempWorkspace(t), [read('absent.txt')]), /tackle failed: read_file gave/)
})

test('the median of an even count lies between the middle two', () => {
  assert.deepEqual([median([9, 1, 2]), median([10, 1, 2, 4])], [2, 3])
})
