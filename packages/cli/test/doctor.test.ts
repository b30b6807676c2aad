import assert from 'node:assert/strict'
import { chmodSync } from 'node:fs'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { tackle } from './command.ts'

async function doctor(workspace, flags = [], env = {}) {
  const { code, stdout } = await tackle(workspace, ['doctor', '--json', ...flags], { env })
  const findings = JSON.parse(stdout).map(({ check, status, detail }) => [check, `${status}: ${detail}`])
  return { code, ...Object.fromEntries(findings) }
}

test('a sound install has no fault, and its key is not shown', async (t) => {
  const { code, ...findings } = await doctor(tempWorkspace(t), [], { DEEPSEEK_API_KEY: 'sk-not-a-real-key-0001' })
  assert.equal(code, 0)
  assert.deepEqual(Object.keys(findings), [
    'node',
    'home',
    'config',
    'preset',
    'model',
    'local',
    'grep',
    'shell',
    'sandbox',
  ])
  assert.match(findings.model, /^ok: deepseek\//)
  assert.doesNotMatch(JSON.stringify(findings), /sk-not/)
})

test('each fault comes with its fix, and the other checks still run', async (t) => {
  const workspace = tempWorkspace(t, {
    'my.yml': 'extends: minimal\nplugins:\n  - { id: tool-bash, config: { shell: /nowhere/bash } }\n',
    '../home/config.yml': 'providers: { deepseek: { apiKey: sk-not-a-real-key-0001 } }\n',
  })
  chmodSync(workspace.path('../home/config.yml'), 0o644)
  const findings = await doctor(workspace, ['--preset', 'my.yml'], { PATH: workspace.cwd })
  assert.equal(findings.code, 1)
  assert.match(findings.config, /^fault: .*chmod 600/)
  assert.match(findings.shell, /^fault: .*\/nowhere\/bash.*Install it/)
  assert.match(findings.grep, /^ok: ripgrep/)
})

test('a broken preset gives its line, and no model says how to set one up', async (t) => {
  const workspace = tempWorkspace(t, { 'my.yml': '\nextend: minimal\n' })
  assert.match((await doctor(workspace, ['--preset', 'my.yml'])).preset, /^fault: .*my\.yml:2/)
  assert.match((await doctor(workspace)).model, /^fault: .*tackle setup/)
})
