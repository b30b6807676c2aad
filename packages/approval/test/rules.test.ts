import assert from 'node:assert/strict'
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import fc from 'fast-check'
import { openApproval } from './setup.ts'

const denying = (...paths) => ({ deny: { paths } })

test('a deny on any literal file name holds, or stops the start while no such file is there', async (t) => {
  const pieces = fc.constantFrom(...'ab.()[]{}!+@*?|^$%~#,;=&-"\'\\ 密“é', '..', 'e\u0301', 'HOME', ' - ')
  const name = fc.string({ unit: pieces, minLength: 1, maxLength: 6 }).filter((text) => !/^\.{1,2}$/.test(text))
  const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('/'))
  // Space round a rule is dropped, and ~ is the home folder.
  const rule = path.filter((text) => text === text.trim() && !/^~(?:$|[\\/])|^\\\\/.test(text))
  const workspace = tempWorkspace(t)
  const property = fc.asyncProperty(rule, fc.boolean(), async (text, exists) => {
    rmSync(workspace.cwd, { recursive: true })
    mkdirSync(exists ? workspace.path(text) : workspace.cwd, { recursive: true })
    const opened = await openApproval(t, { workspace, config: denying(text) }).catch((error) => {
      assert.ok(!exists, error.message)
      assert.match(error.message, /preset\.yml:3: the rule/)
    })
    if (!opened) return
    assert.deepEqual(await opened.exceptions('denied', 'read', [text, `${text}/inner.txt`]), [])
    if (!text.includes("'")) assert.equal(await opened.outcome({ command: `cat '${text}'` }), 'denied')
    await opened.agent.close()
  })
  await fc.assert(property, { seed: 17, numRuns: 150 })
})

test('brackets are part of a name, and patterns still work beside them', async (t) => {
  const rules = ['app/(admin)', 'app/[id]/*.key', 'app/(a)/x?.txt', '*.{db,sql}', '*.@(p|q)', 'old/\\(b\\)', 'my notes']
  const { exceptions } = await openApproval(t, { config: denying(...rules) })
  const denied = ['app/(admin)/a', 'app/[id]/a.key', 'app/(a)/x1.txt', 'a/b.sql', 'a.q', 'old/(b)/a', 'my notes/a']
  assert.deepEqual(await exceptions('denied', 'read', denied), [])
  assert.deepEqual(await exceptions('ran', 'read', ['.', 'app/admin/a', 'app/a/x1.txt', 'app/[id]/a.txt']), [])
})

test('a slip in a path rule stops the start with its line, in every list', async (t) => {
  const slips = ['vault/ - a.db', 'vault/, *.db', 'a,b', 'vault/ *.db', 'vault data', '“vault”', "'vault'", 'vault\\a']
  slips.push('$HOME/a', 'a/%APPDATA%', '/vault', 'vault／a', 'vault\u200b', '^vault', 'Read(vault)', 'a|b', 'C:/a')
  const workspace = tempWorkspace(t, { 'vault/a': '' })
  for (const slip of slips) {
    const rows = [
      { id: 'approval', config: denying(slip) },
      { id: 'approval', config: { allow: { paths: [slip] } } },
      { id: 'workspace', config: { protect: [slip] } },
      { id: 'workspace', config: { files: [{ glob: slip }] } },
    ]
    for (const row of rows) {
      workspace.write({ 'slip.yml': `plugins:\n  - ${JSON.stringify(row)}` })
      await assert.rejects(
        testAgent(t, { workspace, preset: workspace.path('slip.yml') }),
        /slip\.yml:2: the rule/,
        slip,
      )
    }
  }
})

test("a slip in a command rule stops the start, and another harness's form holds", async (t) => {
  for (const slip of ['git push - rm -rf', 'git push, rm -rf', 'git push,pull', '“git push”', 'rm –rf', 'A=1 make']) {
    await assert.rejects(openApproval(t, { config: { deny: { commands: [slip] } } }), /preset\.yml:3: the rule/, slip)
  }
  const { outcome } = await openApproval(t, { config: { deny: { commands: ['git push:*'] } } })
  assert.equal(await outcome({ command: 'git push -f' }), 'denied')
})

test('a rule holds for each name that a symlink gives a file', async (t) => {
  const workspace = tempWorkspace(t, { 'envs/one': '', 'envs/two': '', 'store/a': '', 'other/a': '', 'app/a': '' })
  const links = { '.env': 'envs/one', 'app/.env': '../envs/two', notes: 'app/.env', secrets: 'store' }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, workspace.path(name))
  const { exceptions } = await openApproval(t, { workspace, config: denying('secrets/') })
  symlinkSync('../other', workspace.path('app/secrets'))
  assert.deepEqual(await exceptions('sensitive', 'read', ['.env', 'envs/one', 'app/.env', 'notes']), [])
  assert.deepEqual(await exceptions('denied', 'read', ['secrets/a', 'store/a', 'app/secrets/a']), [])
  assert.deepEqual(await exceptions('sensitive', 'command', ['cat app/.env']), [])
  assert.deepEqual(await exceptions('denied', 'command', ['cat app/secrets/a']), [])
})

test('an allow rule does not follow a symlink out of the workspace', async (t) => {
  const workspace = tempWorkspace(t, { '../far/a': '' })
  symlinkSync('../far', workspace.path('out'))
  const { outcome } = await openApproval(t, { workspace, config: { allow: { paths: ['out'] } } })
  assert.equal(await outcome({ write: ['out/a'] }), 'asked')
})

test('a deny holds anywhere in a command of any length', async (t) => {
  const { exceptions, outcome } = await openApproval(t, { config: { deny: { paths: ['vault/'], commands: ['curl'] } } })
  const long = `cat > a.js <<'EOF'\n${Array.from({ length: 45_000 }, (_, i) => `f(a${i % 2000});`).join('\n')}\nEOF`
  assert.equal(await outcome({ command: long }), 'asked')
  const commands = [`${long}\nrm vault/a`, "sh -c 'cat vault/a'", "cat <<E\nit's\nE\nrm vault/a\necho '"]
  assert.deepEqual(await exceptions('denied', 'command', commands), [])
})

test("logs, undo copies and tackle's stores are protected, and a shell's output is not", async (t) => {
  const { exceptions, workspace } = await openApproval(t)
  const inHome = (...names) => names.map((name) => join(workspace.home, name))
  const records = inHome('sessions/a/b/log.jsonl', 'sessions/a/b/undo/1/c')
  const stores = inHome('credentials/mcp/a.json', 'trust.json', 'jobs/a.json', 'cron.json', 'channels/a.json')
  assert.deepEqual(await exceptions('sensitive', 'read', [...records, ...stores]), [])
  assert.deepEqual(await exceptions('ran', 'read', inHome('sessions/a/b/shell/job-1.txt', 'skills/a/SKILL.md')), [])
  assert.deepEqual(await exceptions('sensitive', 'write', ['.tackle/preset.yml', ...inHome('plugins/a.js')]), [])
})

test('no tool writes the trust store, though the user says yes', async (t) => {
  const { exceptions, workspace } = await openApproval(t)
  symlinkSync(join(workspace.home, 'trust.json'), workspace.path('link'))
  assert.deepEqual(await exceptions('denied', 'write', [join(workspace.home, 'trust.json'), 'link']), [])
})

test('no rule or stored answer covers tackle trust', async (t) => {
  const config = { allow: { commands: ['*', 'tackle trust --yes'] } }
  const { exceptions, questions } = await openApproval(t, { config, choice: 'always' })
  const commands = ['tackle trust --yes', 'ls && /bin/tackle --cwd . "trust"', "sh -c 'npx tackle trust'"]
  assert.deepEqual(await exceptions('sensitive', 'command', [...commands, ...commands, 'npm start -- trust']), [])
  assert.ok(questions.every(({ canRemember, widerRules }) => !canRemember && !widerRules))
  assert.deepEqual(await exceptions('ran', 'command', ['tackle tools', 'grep trust a.txt']), [])
})

test('ask.tools makes a tool ask every time, and a misspelt name stops the start', async (t) => {
  const { outcome } = await openApproval(t, { config: { ask: { tools: ['Pro*', 'shop__refund'] } }, choice: 'always' })
  assert.deepEqual([await outcome(undefined), await outcome({ read: ['a'] })], ['asked', 'asked'])
  await assert.rejects(openApproval(t, { config: { ask: { tools: ['prbe'] } } }), /preset\.yml:3.*Did you mean "probe"/)
  await assert.rejects(openApproval(t, { config: { ask: { tools: ['probe, bash'] } } }), /name of one tool/)
})

test('protect and ask add up across presets', async (t) => {
  const rows = (protect, tool) => `plugins:
  - { id: workspace, config: { protect: [${protect}] } }
  - { id: approval, config: { ask: { tools: [${tool}] } } }`
  const workspace = tempWorkspace(t, {
    'parent.yml': `extends: minimal\n${rows('one', 'list_files')}`,
    'child.yml': `extends: ./parent.yml\n${rows('two', 'grep')}`,
  })
  const agent = await testAgent(t, { workspace, preset: workspace.path('child.yml'), answer: undefined })
  for (const [name, path] of [
    ['read_file', 'one'],
    ['read_file', 'two'],
    ['list_files', '.'],
  ]) {
    assert.equal((await agent.call(name, { path })).error?.code, 'not_approved', `${name} ${path}`)
  }
})
