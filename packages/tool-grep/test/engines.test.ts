import assert from 'node:assert/strict'
import { chmodSync } from 'node:fs'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { chooseEngine } from '../src/engines/choose.ts'
import { RipgrepEngine } from '../src/engines/ripgrep.ts'
import { parsePattern } from '../src/regex/parse.ts'
import { openGrep } from './fixtures.ts'

const RUNAWAY = { pattern: '(a+)+$', files: { 'a.txt': `${'a'.repeat(60)}!\n` } }

test('the first ripgrep that runs is chosen, else the built-in engine', async (t) => {
  const workspace = tempWorkspace(t, { broken: 'not a program', old: '#!/bin/sh\necho ripgrep 0.9.0\n' })
  chmodSync(workspace.path('old'), 0o755)
  const useless = ['missing', 'broken', 'old'].map(workspace.path)
  const packaged = await chooseEngine()
  assert.equal(packaged.name, 'ripgrep')
  assert.deepEqual(await chooseEngine('auto', [...useless, packaged.path]), packaged)
  assert.deepEqual(await chooseEngine('auto', useless), { name: 'builtin' })
  await assert.rejects(chooseEngine('ripgrep', useless), /Put rg on PATH/)
})

test('the timeout stops a runaway regex in the built-in engine', async (t) => {
  const { agent } = await openGrep(t, 'builtin', RUNAWAY.files, { config: { timeoutMs: 1500 } })
  assert.equal((await agent.call('grep', { pattern: RUNAWAY.pattern })).error.code, 'timeout')
})

test('no regex runs away in ripgrep', async (t) => {
  const { grep } = await openGrep(t, 'ripgrep', { 'a.txt': `${RUNAWAY.files['a.txt']}aa\n` })
  assert.equal(await grep(RUNAWAY.pattern), 'a.txt:2:aa')
})

test('after a multiline regex has run away in one file, the others get no process each', async (t) => {
  const { path } = await chooseEngine()
  const workspace = tempWorkspace(t, { rg: `#!/bin/sh\necho >> "$0.runs"\nexec '${path}' "$@"\n` })
  chmodSync(workspace.path('rg'), 0o755)
  const engine = new RipgrepEngine(workspace.path('rg'), parsePattern(RUNAWAY.pattern, { multiline: true }), t.signal)
  const texts = [RUNAWAY.files['a.txt'], ...Array(500).fill('aa\n')]
  const counts = []
  for await (const [, hits] of engine.match(texts.map((text) => ({ text, lineCount: 1 })))) counts.push(hits.length)
  assert.deepEqual(counts, [0, ...Array(500).fill(1)])
  // A busy machine may use up a few of the short tries.
  assert.ok(workspace.read('rg.runs').length < 100)
})

test("the user's own ripgrep and git settings change nothing", async (t) => {
  const { grep, workspace } = await openGrep(t, 'ripgrep', {
    'a.txt': 'needle\n',
    '.ignore': '*.txt',
    '.rgignore': '*.txt',

    '../.gitignore': '*.txt',
    '../config/git/ignore': '*.txt',
    '../ripgreprc': '--glob=!*.txt',
  })
  const before = { ...process.env }
  t.after(() => {
    process.env = before
  })
  process.env = {
    ...before,
    XDG_CONFIG_HOME: workspace.path('../config'),
    RIPGREP_CONFIG_PATH: workspace.path('../ripgreprc'),
  }
  assert.equal(await grep('needle'), 'a.txt:1:needle')
})

test('a multiline search gets through a line with a million matches, in ripgrep too', async (t) => {
  const files = { 'a.txt': `${RUNAWAY.files['a.txt']}${'x y '.repeat(1_000_000)}x\ny\nz\n` }
  const { grep } = await openGrep(t, 'ripgrep', files)
  for (const pattern of ['x\\sy', `x\\sy|${RUNAWAY.pattern}`]) {
    assert.equal(
      await grep(pattern, { multiline: true, output_mode: 'count' }),
      await grep('y', { output_mode: 'count' }),
    )
  }
})
