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

test('imports are followed from the importing file, once each, and not inside code', async (t) => {
  const workspace = tempWorkspace(t, {
    'CLAUDE.md':
      'See @docs/a.md. Mail me@docs/no.md, use `@docs/no.md`, ask @alice.\n```\n@docs/no.md\n```\n参见@my\\ b.md。',
    'docs/a.md': 'rule-a @../CLAUDE.md @c.md',
    'docs/c.md': 'rule-c @a.md',
    'docs/no.md': 'rule-no',
    'my b.md': 'rule-b',
  })
  const { text, warnings } = await systemText(t, workspace)
  assert.deepEqual(text.match(/rule-\w+/g), ['rule-a', 'rule-c', 'rule-b'])
  assert.deepEqual(warnings, [])
})

for (const [target, cause] of [
  ['.env', /protected/],
  ['.env.local', /protected/],
  ['../private.txt', /outside the project/],
  ['link.md', /outside the project/],
  ['gone.md', /no such file/],
]) {
  test(`an import of ${target} is left out with a warning`, async (t) => {
    const workspace = tempWorkspace(t, { 'AGENTS.md': `@${target}`, '.env': 'hunter2', '../private.txt': 'hunter2' })
    symlinkSync('../private.txt', workspace.path('link.md'))
    workspace.write({ live: 'hunter2' })
    symlinkSync('live', workspace.path('.env.local'))
    const { text, warnings } = await systemText(t, workspace)
    assert.doesNotMatch(text, /hunter2/)
    assert.match(warnings.join(), cause)
  })
}

test("an import leaves the project from the user's own file, or where the config allows it", async (t) => {
  const workspace = tempWorkspace(t, {
    '../home/AGENTS.md': '@../mine.md',
    '../mine.md': 'rule-mine',
    'AGENTS.md': '@../team/rules.md',
    '../team/rules.md': 'rule-team',
  })
  const { text } = await systemText(t, workspace, { config: { importFrom: ['../team'] } })
  assert.match(text, /rule-mine.*rule-team/s)
})

test('a confined session imports nothing from the rest of the repository', async (t) => {
  const workspace = tempWorkspace(t, { '.git/HEAD': '', 'pay.txt': 'hunter2', 'app/AGENTS.md': '@../pay.txt' })
  const { text } = await systemText(t, workspace, { cwd: workspace.path('app'), confine: true })
  assert.doesNotMatch(text, /hunter2/)
})

test('a chain of imports ends at five', async (t) => {
  const chain = Array.from({ length: 9 }, (_, n) => [`${n}.md`, `link-${n} @${n + 1}.md`])
  const { text, warnings } = await systemText(
    t,
    tempWorkspace(t, { 'AGENTS.md': '@0.md', ...Object.fromEntries(chain) }),
  )
  assert.equal(text.match(/link-\d/g).length, 5)
  assert.match(warnings.join(), /at most 5 deep/)
})

test('a CLAUDE.md that AGENTS.md hides is named, unless it only points there', async (t) => {
  const warningsOf = async (other) =>
    (await systemText(t, tempWorkspace(t, { 'AGENTS.md': 'Be brief.', 'CLAUDE.md': other }))).warnings.join()
  assert.match(await warningsOf('Use tabs.'), /CLAUDE\.md is left out/)
  assert.equal(await warningsOf('@AGENTS.md'), '')
})

test("a submodule gets its superproject's instructions, and a repository that merely lies there does not", async (t) => {
  const workspace = tempWorkspace(t, {
    '.git/HEAD': '',
    '.gitmodules': '[submodule "core"]\r\n\tpath = libs/core\r\n',
    'AGENTS.md': 'family-rule',
    'libs/core/.git': 'gitdir: ../../.git/modules/core',
    'libs/stray/.git/HEAD': '',
  })
  assert.match((await systemText(t, workspace, { cwd: workspace.path('libs/core') })).text, /family-rule/)
  assert.doesNotMatch((await systemText(t, workspace, { cwd: workspace.path('libs/stray') })).text, /family-rule/)
})

test("a subfolder's instructions are appended at the first touch, and again after a compaction", async (t) => {
  const files = {
    'AGENTS.md': 'root-rule',
    'web/CLAUDE.md': 'web-rule @../AGENTS.md',
    'web/src/a.js': '',
    'web/node_modules/x/AGENTS.md': 'foreign-rule',
    'web/node_modules/x/b.js': '',
  }
  const read = (path) => ({ name: 'read_file', args: { path } })
  const turn = [{ calls: [read('web/src/a.js'), read('web/node_modules/x/b.js')] }, { text: 'done' }]
  const agent = await testAgent(t, { plugin, files, preset: 'minimal', steps: [...turn, ...turn, ...turn] })
  const rules = () => JSON.stringify(agent.session.messages).match(/(?:root|web|foreign)-rule/g)
  await agent.send('go').result
  await agent.send('go').result
  assert.deepEqual(rules(), ['web-rule'])
  assert.equal(agent.session.events.filter(({ type }) => type === 'context').length, 1)
  agent.replaceHistory([], 'compacted')
  await agent.send('go').result
  assert.deepEqual(rules(), ['web-rule'])
})
