import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import * as plugin from '../src/index.ts'

async function systemText(t, workspace, options = {}) {
  const agent = await testAgent(t, { plugin, workspace, steps: [({ system }) => ({ text: system })], ...options })
  const { text } = await agent.send('go').result
  return { text, warnings: agent.session.events.flatMap((event) => (event.type === 'warning' ? event.text : [])) }
}

test('files are read from home, then from the root of the repository down to the working folder', async (t) => {
  const workspace = tempWorkspace(t, {
    '../AGENTS.md': 'above-the-repository',
    '../home/AGENTS.md': 'at-home',
    '.git/HEAD': '',
    'AGENTS.md': 'at-the-root',
    'CLAUDE.md': 'shadowed',
    'app/CLAUDE.md': 'in-the-middle',
    'app/ui/AGENTS.md': 'nearest',
    'app/ui/deeper/AGENTS.md': 'below',
  })
  const { text } = await systemText(t, workspace, { cwd: workspace.path('app/ui') })
  assert.match(text, /at-home.*at-the-root.*in-the-middle.*nearest/s)
  assert.doesNotMatch(text, /above-the-repository|shadowed|below/)
})

test('GBK and UTF-16 files with CRLF read as their text', async (t) => {
  const workspace = tempWorkspace(t, {
    'AGENTS.md': Buffer.from('d3c5cfc8cab9d3c3d7a8d3c3b9a4bedf0d0a6f6b', 'hex'),
    '../home/AGENTS.md': Buffer.from('\uFEFF用中文回答', 'utf16le'),
  })
  assert.match((await systemText(t, workspace)).text, /用中文回答.*优先使用专用工具\nok/s)
})

test('past the limit the general file is cut before the near one, with a warning', async (t) => {
  const workspace = tempWorkspace(t, { 'AGENTS.md': 'the near one', '../home/AGENTS.md': '吕布'.repeat(1000) })
  const { text, warnings } = await systemText(t, workspace, { config: { maxBytes: 40 } })
  assert.match(text, /:\n(吕布){4}吕\n\[The rest.*the near one$/s)
  assert.match(warnings.join(), /AGENTS\.md is cut/)
})

for (const target of ['../private.txt', '.env']) {
  test(`a link to ${target} is left out with a warning`, async (t) => {
    const workspace = tempWorkspace(t, { [target]: 'hunter2' })
    symlinkSync(target, workspace.path('AGENTS.md'))
    const { text, warnings } = await systemText(t, workspace)
    assert.doesNotMatch(text, /hunter2/)
    assert.match(warnings.join(), /is left out: it is a link/)
  })
}

test('a loop of links counts as no file', async (t) => {
  const workspace = tempWorkspace(t, { 'CLAUDE.md': 'the other one' })
  symlinkSync('AGENTS.md', workspace.path('AGENTS.md'))
  assert.match((await systemText(t, workspace)).text, /the other one/)
})

test('a GBK file that is cut inside a character still reads as GBK', async (t) => {
  const workspace = tempWorkspace(t, { 'AGENTS.md': Buffer.from('d3c5cfc8cab9d3c3d7a8d3c3b9a4bedf', 'hex') })
  assert.match((await systemText(t, workspace, { config: { maxBytes: 13 } })).text, /优先使用专用\n\[The rest/)
})
