import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import * as plugin from '../src/index.ts'

async function open(t, workspace) {
  const warnings = []
  const agent = await testAgent(t, { workspace, plugin, onWarning: (text) => warnings.push(text) })
  const find = (name) => agent.commands().find((command) => command.name === name)
  return { find, warnings, prompt: (name, argument = '') => find(name).run(agent, argument).prompt }
}

test('a file in any encoding, with loose front matter, becomes a prompt with the arguments as typed', async (t) => {
  const text = '\uFEFF---\r\ndescription: 审查\r\nargument-hint: [file] [why]\r\n---\r\n审查 $ARGUMENTS。\r\n'
  const { find, prompt } = await open(
    t,
    tempWorkspace(t, { '.claude/commands/review.md': Buffer.from(text, 'utf16le') }),
  )
  assert.deepEqual([find('review').description, find('review').argument], ['审查', '[file] [why]'])
  assert.equal(prompt('review', 'a.js $& $ARGUMENTS'), '审查 a.js $& $ARGUMENTS。')
})

test("the project's command wins over the user's, a folder gives a prefix, and spare arguments are appended", async (t) => {
  const files = {
    '.agents/commands/a.md': 'Ours.',
    '../home/commands/a.md': 'Mine.',
    '../home/commands/git/b.md': 'B.',
  }
  const { prompt } = await open(t, tempWorkspace(t, files))
  assert.deepEqual([prompt('a'), prompt('git:b', 'now')], ['Ours.', 'B.\n\nnow'])
})

test('an empty file and a link out of the project are left out, with the reason', async (t) => {
  const workspace = tempWorkspace(t, { '.agents/commands/empty.md': '', '../private.txt': 'secret' })
  symlinkSync(workspace.path('../private.txt'), workspace.path('.agents/commands/link.md'))
  const { find, warnings } = await open(t, workspace)
  assert.deepEqual([find('empty'), find('link')], [undefined, undefined])
  assert.match(warnings.join('\n'), /no text.*out of the project/s)
})
