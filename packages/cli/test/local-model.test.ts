import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { startHub, tinyModel } from '../../model-local/test/tiny-model.ts'
import { tackle } from './command.ts'

test('a missing model is fetched only on --download, and then setup, doctor, pull and rm know it', async (t) => {
  const hub = await startHub(t, tinyModel())
  const workspace = tempWorkspace(t)
  const run = (...args) => tackle(workspace, args, { env: { HF_ENDPOINT: hub.url } })

  const refused = await run('run', '--model', 'local/acme/tiny', 'Hi.')
  assert.equal(refused.code, 2)
  assert.match(refused.stderr, /\(1 MB, licence mit\).*--download.*tackle models pull acme\/tiny/)
  assert.match((await run('doctor')).stdout, /no model is pulled/)

  const setup = await run('setup', '--model', 'local/acme/tiny', '--download')
  assert.match(setup.stderr, /Pulling acme\/tiny \(Q8_0\): 1 MB, licence mit.*100%/s)
  assert.match(setup.stdout, /Saved in/)
  assert.match((await run('doctor')).stdout, /preset +small.*local\/acme\/tiny:Q8_0/s)

  const requests = hub.requests.length
  assert.match((await run('models', 'pull', 'acme/tiny')).stdout, /Ready: --model local\/acme\/tiny/)
  assert.equal(hub.requests.length, requests)
  assert.equal((await run('models', 'rm', 'local/acme/tiny')).code, 0)
  assert.equal((await run('run', 'Hi.')).code, 2)
})
