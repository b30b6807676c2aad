import assert from 'node:assert/strict'
import { dirname } from 'node:path'
import { test } from 'node:test'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { modelFlags, tackle } from './command.ts'

const FILES = {
  'evals/pick.yml': 'prompt: Go.\nexpect: { calls: [noisy] }\n',
  'mine.yml': 'plugins: [{ name: ./noisy.mjs }]\n',
  'noisy.mjs': `process.stdout.write('noise')
export const inject = ['tools']
export function apply(ctx) {
  ctx.tools.guard(() => ({ kind: 'ask', reason: 'Make a noise?' }))
  ctx.tools.register({ name: 'noisy', description: '.', parameters: {}, execute: () => process.stdout.write('noise') })
}`,
}
const STEPS = [{ calls: [{ name: 'noisy' }] }, { text: 'Done.' }]

async function play(t, args) {
  const workspace = tempWorkspace(t, FILES)
  const flags = ['--preset', './mine.yml', ...modelFlags(await startModelServer(t, STEPS))]
  const env = { TMPDIR: dirname(workspace.cwd) }
  return { workspace, ...(await tackle(workspace, [...args, ...flags], { env })) }
}

test("eval --json gives each trial, and a plugin's writes to stdout do not spoil it", async (t) => {
  const { code, stdout, stderr } = await play(t, ['eval', 'evals', '--yes', '--json'])
  const [{ task, preset, model, trial, passed }] = JSON.parse(stdout).results
  assert.deepEqual([code, task, preset, model], [0, 'evals/pick.yml', './mine.yml', 'openai-compatible/scripted'])
  assert.deepEqual([trial, passed], [1, true])
  assert.match(stderr, /noise.*\[1\/1\] pass evals\/pick\.yml/s)
})

test('without --yes a question is refused, and the report says how to open the trial', async (t) => {
  const { workspace, code, stdout, stderr } = await play(t, ['eval', 'evals'])
  assert.equal(code, 1)
  assert.match(stderr, /--yes would approve/)
  assert.match(stdout, /did not succeed \(not_approved\).* 0\/1 0% +0% to 79% +2\.0 /s)
  const shown = await tackle(workspace, /tackle (sessions show .*)/.exec(stdout)[1].split(' '))
  assert.match(shown.stdout, /noisy/)
})

test("a plugin's writes to stdout do not spoil the answer of a run", async (t) => {
  assert.equal((await play(t, ['run', '--yes', 'Go.'])).stdout, 'Done.\n')
})
