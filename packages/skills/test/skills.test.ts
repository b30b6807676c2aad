import assert from 'node:assert/strict'
import { mkdirSync, symlinkSync } from 'node:fs'
import { test } from 'node:test'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import * as plugin from '../src/index.ts'

const skill = (name, description = `About ${name}`, body = `body-of-${name}`) =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`

// The skills of whoever runs the tests must stay out of them.
async function open(t, { files, workspace = tempWorkspace(t, files), ...options }) {
  process.env.HOME = process.env.USERPROFILE = workspace.path('../user')
  const warnings = []
  const steps = [({ system }) => ({ text: system })]
  const agent = await testAgent(t, { plugin, workspace, steps, onWarning: (text) => warnings.push(text), ...options })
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
    '.agents/skills/lower/skill.md': skill('lower'),
    '.claude/skills': 'a file',
    '../home/skills/good/SKILL.md': skill('good', 'The loser'),
  }
  const { system, warnings } = await open(t, { files })
  assert.match(system, /first:\n- good: About good$/)
  const causes = [/in capitals/, /no front matter/, /no description/, /ENOTDIR/, /has the same name/]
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

test("skills load from the user's shared folders and from group folders, whose loops end", async (t) => {
  const workspace = tempWorkspace(t, {
    '.agents/skills/design/web/charts/SKILL.md': skill('charts'),
    '.agents/skills/design/web/charts/examples/SKILL.md': skill('inner'),
    '.agents/skills/node_modules/x/SKILL.md': skill('dependency'),
    '../user/.agents/skills/review/SKILL.md': skill('review'),
    '../user/.claude/skills/ship/SKILL.md': skill('ship'),
  })
  symlinkSync('..', workspace.path('.agents/skills/design/loop'))
  const { system, warnings } = await open(t, { workspace })
  assert.deepEqual([system.match(/(?<=^- )\w+/gm), warnings], [['charts', 'review', 'ship'], []])
})

for (const front of [
  'description: Ship it\nargument-hint: [branch] [message]',
  'allowed-tools: Bash(git:*), Read: x\ndescription: "Ship it"\ntags: a\ntags: b',
  'metadata:\n\tauthor: @me\ndescription: >\n  Ship\n\n  it\nversion: 1',
  '{ "description": "Ship it" }',
  `name: ${'x'.repeat(70)}\ndescription:\n  Ship it # a comment`,
]) {
  test(`loose front matter loads: ${JSON.stringify(front).slice(0, 50)}`, async (t) => {
    const { system, warnings } = await open(t, { files: { '.claude/skills/ship/SKILL.md': `---\n${front}\n---\n` } })
    assert.match(system, /- ship: Ship it$/)
    assert.deepEqual(warnings, [])
  })
}

for (const [maxListBytes, effect] of [
  [4000, /cut to 60 characters/],
  [500, /only names\./],
  [256, /leaves out \d+/],
]) {
  test(`a list over ${maxListBytes} bytes is shortened with a warning, and every skill still loads`, async (t) => {
    const names = Array.from({ length: 40 }, (_, n) => `s${n}`)
    const files = Object.fromEntries(names.map((n) => [`.agents/skills/${n}/SKILL.md`, skill(n, 'word '.repeat(150))]))
    const { agent, system, warnings } = await open(t, { files, config: { maxListBytes } })
    assert.ok(system.slice(system.indexOf('Skills.')).length < maxListBytes + 50)
    assert.match(warnings.join(), effect)
    assert.match((await callTool(agent, 'skill', { name: 's9' })).text, /in the working folder.*body-of-s9/s)
  })
}

test('/NAME sends a skill with its arguments, also one that the model may not load', async (t) => {
  const files = {
    '.agents/skills/fix/SKILL.md': '---\ndescription: x\ndisable-model-invocation: true\n---\nFix $ARGUMENTS now.',
    '.agents/skills/plain/SKILL.md': skill('plain'),
    '.agents/skills/quiet/SKILL.md': '---\ndescription: x\nuser-invocable: false\n---\n',
    '.agents/skills/undo/SKILL.md': skill('undo'),
  }
  const { agent, warnings } = await open(t, { files })
  const run = (name, argument) =>
    agent
      .commands()
      .find((command) => command.name === name)
      ?.run(agent, argument)
  assert.match((await run('fix', '$& 12')).prompt, /\nFix \$& 12 now\.$/)
  assert.match((await run('plain', 'for Ann')).prompt, /body-of-plain\n\nfor Ann$/)
  assert.equal(run('quiet', ''), undefined)
  assert.equal((await agent.call('skill', { name: 'fix' })).ok, false)
  assert.match(warnings.join(), /\/undo is another command/)
})
