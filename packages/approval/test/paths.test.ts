import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { callTool, tempWorkspace } from '@tackle/testkit'
import { openApproval } from './setup.ts'

test('reading anywhere and editing inside the workspace are not asked about', async (t) => {
  const { exceptions, outcome } = await openApproval(t)
  assert.deepEqual(await exceptions('ran', 'read', ['a', '../b', '.git/config', '.env.example', 'preset.yml']), [])
  assert.deepEqual(await exceptions('ran', 'write', ['a', 'new/b', '.gitignore', '.github/ci.yml', '../project/c']), [])
  assert.equal(await outcome(undefined), 'ran')
})

test('a write outside the workspace, or one that git would act on, asks', async (t) => {
  const { exceptions } = await openApproval(t)
  const paths = ['../a', '../project-2/a', '.git/hooks/pre-commit', 'sub/.GIT/config', 'sub/.git', 'planted/HEAD']
  assert.deepEqual(await exceptions('asked', 'write', paths), [])
})

test('any access to a protected path is a sensitive question', async (t) => {
  const { exceptions, workspace } = await openApproval(t)
  const paths = ['.env', 'app/.env.local', '../.ssh/id_ed25519', join(workspace.home, 'config.yml')]
  assert.deepEqual(await exceptions('sensitive', 'read', paths), [])
  assert.deepEqual(await exceptions('sensitive', 'write', paths), [])
})

test('a link is judged by where it leads', async (t) => {
  const { outcome, workspace } = await openApproval(t, { files: { '.env': '', 'store/config': '' } })
  const links = { notes: '.env', out: '../missing', mine: 'preset.yml', '.git': 'store' }
  for (const [name, target] of Object.entries(links)) symlinkSync(target, workspace.path(name))
  assert.equal(await outcome({ read: ['notes'] }), 'sensitive')
  assert.equal(await outcome({ write: ['out/a'] }), 'asked')
  assert.equal(await outcome({ write: ['mine'] }), 'sensitive')
  assert.equal(await outcome({ write: ['store/config'] }), 'asked')
})

test("a write to the agent's own limits asks every time, whatever is allowed", async (t) => {
  const workspace = tempWorkspace(t, { 'policy.yml': 'tools: {}' })
  const { exceptions, questions } = await openApproval(t, {
    workspace,
    home: workspace.path('state'),
    policy: workspace.path('policy.yml'),
    config: { allow: { paths: ['**', 'preset.yml'] } },
  })
  const paths = ['preset.yml', 'policy.yml', 'state/approvals.json', 'state/presets/standard.yml']
  assert.deepEqual(await exceptions('sensitive', 'write', paths), [])
  assert.ok(questions.every(({ canRemember }) => !canRemember))
})

test('an allowed folder may be written, but its secrets and hooks only if they are named', async (t) => {
  const { exceptions, outcome } = await openApproval(t, { config: { allow: { paths: ['../lib', '.env.test'] } } })
  assert.deepEqual(await exceptions('ran', 'write', ['../lib/src/a.ts', '.env.test']), [])
  assert.equal(await outcome({ read: ['../lib/.env'] }), 'sensitive')
  assert.equal(await outcome({ write: ['../lib/.git/config'] }), 'asked')
})

test('a denied path is refused without a question, even if allowed, and with it the whole call', async (t) => {
  const config = { allow: { paths: ['vault/a'] }, deny: { paths: ['vault/', '*.db'] } }
  const { exceptions, outcome } = await openApproval(t, { config })
  assert.deepEqual(await exceptions('denied', 'read', ['vault', 'vault/a', 'x/../vault/b/c', 'data/main.db']), [])
  assert.equal(await outcome({ write: ['../outside', 'vault/a'] }), 'denied')
})

test('a search of a parent folder leaves a denied file out', async (t) => {
  const { agent } = await openApproval(t, {
    config: { deny: { paths: ['vault'] } },
    files: { 'vault/a.txt': 'code: hidden', 'b.txt': 'code: open' },
    plugins: [{ id: 'tool-grep', plugin: await import('@tackle/tool-grep') }],
  })
  const { text } = await callTool(agent, 'grep', { pattern: 'code:' })
  assert.match(text, /code: open/)
  assert.doesNotMatch(text, /code: hidden/)
})

test('a path rule with a negation or a variable stops the start', async (t) => {
  for (const rule of ['!public', '$HOME/.aws']) {
    await assert.rejects(openApproval(t, { config: { deny: { paths: [rule] } } }), /preset\.yml:3: the rule/)
  }
})
