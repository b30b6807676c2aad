import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { tackle } from '../packages/cli/test/command.ts'
import { ownCommand } from '../packages/plumbing/src/index.ts'

const START = { npm_lifecycle_event: 'start', npm_package_name: 'tackle', npm_package_json: '/my src/package.json' }

test('the command is the one by which tackle was started', () => {
  assert.equal(ownCommand('setup', {}), 'tackle setup')
  assert.equal(ownCommand('setup', { ...START, INIT_CWD: '/work' }), 'npm --prefix "/my src" start -- setup')
  assert.equal(ownCommand('setup', { ...START, npm_package_name: 'other' }), 'tackle setup')
  assert.equal(ownCommand('', { npm_lifecycle_event: 'npx', npm_lifecycle_script: 'tackle' }), 'npx tackle')
})

test('in a checkout, advice names npm start', async (t) => {
  const { stderr } = await tackle(tempWorkspace(t), ['run', 'hi'], { env: { ...START, INIT_CWD: '/my src' } })
  assert.match(stderr, /Run "npm start -- setup"/)
})
