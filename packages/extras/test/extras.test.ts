import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { extraNamed, extraNames, hasExtra, importExtra, installExtra, resolveExtra, runNpm } from '../src/index.ts'

test('an extra is installed with no script run, imported, and kept when a later install fails', async (t) => {
  const { home, cwd, path } = tempWorkspace(t, {
    'package.json': JSON.stringify({
      name: 'heavy',
      version: '1.0.0',
      type: 'module',
      exports: { import: './main.js' },
      scripts: { postinstall: 'exit 1' },
    }),
    'main.js': 'export const weight = await 42',
  })
  await runNpm(['pack'], cwd)
  let pin = `file:${path('heavy-1.0.0.tgz')}`
  const good = pin
  t.mock.method(extraNamed('images'), 'packages', () => ({ heavy: pin }))
  assert.throws(() => resolveExtra('images', 'heavy', home), /not installed\. Run: tackle add images/)

  await installExtra('images', home)
  assert.equal((await importExtra('images', 'heavy', home)).weight, 42)

  pin = `file:${path('absent.tgz')}`
  assert.throws(() => resolveExtra('images', 'heavy', home), /another version of tackle/)
  await assert.rejects(installExtra('images', home), /npm install failed/)
  pin = good
  assert.ok(hasExtra('images', home))
  assert.deepEqual(readdirSync(join(home, 'extras')), ['images'])
})

test('the development dependencies have the versions that users get', () => {
  for (const name of extraNames()) {
    for (const [dependency, version] of Object.entries(extraNamed(name).packages({}))) {
      assert.match(version, /^\d+\.\d+\.\d+/)
      const manifest = new URL(`../node_modules/${dependency}/package.json`, import.meta.url)
      if (existsSync(manifest)) assert.equal(JSON.parse(readFileSync(manifest, 'utf8')).version, version)
    }
  }
})
