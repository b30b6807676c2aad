import assert from 'node:assert/strict'
import { mkdirSync, symlinkSync } from 'node:fs'
import { test } from 'node:test'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import * as plugin from '../src/index.ts'

const skill = (name, description = `About ${name}`, body = `body-of-${name}`) =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`

async function open(t, options) {
  const warnings = []
  const steps = [({ system }) => ({ text: system })]
  const agent = await testAgent(t, { plugin, steps, onWarning: (text) => warnings.push(text), ...options })
  return { agent, warnings, system: (await agent.send('go').result).text }
}

test('names and descriptions are in the prompt, and a body comes only when asked for', async (t) => {
  const files = {
    '.agents/skills/a/SKILL.md': skill('a'),
    '.claude/skills/a/SKILL.md': skill('a'),
    '.claude/skills/b/SKILL.md': Buffer.from(`\uFEFF${skill('b', '制作幻灯片').replaceAll('\n', '\r\n')}`, 'utf16le'),
    '../home/skills/c/SKILL.md': '---\ndescription: Use when: a colon is unquoted\n---\nbody-of-c',
  }
  const { agent, system, warnings } = await open(t, { files })
  assert.match(system, /- a: About a\n- b: 制作幻灯片\n- c: Use when: a colon is unquoted$/)
  assert.doesNotMatch(system, /body-of/)
  assert.deepEqual(warnings, [])
  assert.match((await callTool(agent, 'skill', { name: 'b' })).text, /\.claude\/skills\/b\n\nbody-of-b$/)
  assert.match((await agent.call('skill', { name: 'nothing' })).error.message, /Choose from: a, b, c/)
})

test('a broken or doubled skill is a warning, and the rest load', async (t) => {
  const files = {
    '.agents/skills/bare/SKILL.md': '# No front matter',
    '.agents/skills/good/SKILL.md': skill('good'),
    '.agents/skills/manual/SKILL.md': '---\ndescription: x\ndisable-model-invocation: true\n---\n',
    '.agents/skills/mute/SKILL.md': '---\nname: mute\n---\n',
    '.agents/skills/yaml/SKILL.md': '---\nname: [\n---\n',
    '.claude/skills': 'a file',
    '../home/skills/good/SKILL.md': skill('good', 'The loser'),
  }
  const { system, warnings } = await open(t, { files })
  assert.match(system, /first:\n- good: About good$/)
  const causes = [/no front matter/, /no description/, /not a YAML mapping/, /ENOTDIR/, /has the same name/]
  assert.equal(warnings.length, causes.length)
  for (const [index, cause] of causes.entries()) assert.match(warnings[index], cause)
})

test('with no skills the tool is absent, and why says so', async (t) => {
  const { agent } = await open(t, {})
  assert.match(agent.explain(['skill'])[0].reason, /there are no skills/)
})

test('when policy hides the tool the prompt lists no skill', async (t) => {
  const workspace = tempWorkspace(t, {
    '.agents/skills/a/SKILL.md': skill('a'),
    'policy.yml': 'tools: { deny: [skill] }',
  })
  assert.doesNotMatch((await open(t, { workspace, policy: workspace.path('policy.yml') })).system, /skill/i)
})

test("a confined session reads the user's skills, and nothing through a project's link", async (t) => {
  const workspace = tempWorkspace(t, {
    '../home/skills/mine/SKILL.md': skill('mine'),
    '../home/skills/mine/notes.txt': 'shipped',
    '../elsewhere/SKILL.md': skill('linked'),
  })
  mkdirSync(workspace.path('.agents/skills'), { recursive: true })
  symlinkSync(workspace.path('../elsewhere'), workspace.path('.agents/skills/linked'))
  const { agent, system } = await open(t, { workspace, preset: 'minimal', confine: true })
  assert.doesNotMatch(system, /linked/)
  assert.match((await callTool(agent, 'read_file', { path: '../home/skills/mine/notes.txt' })).text, /shipped/)
  assert.equal((await agent.call('read_file', { path: '../elsewhere/SKILL.md' })).error.code, 'denied')
})
