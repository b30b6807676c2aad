import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { release, totalmem } from 'node:os'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import * as plugin from '../src/index.ts'

const onLinux = { skip: process.platform !== 'linux' && 'needs Linux' }

test('the model gets this machine as JSON, and a front end gets gauges', onLinux, async (t) => {
  const agent = await testAgent(t, { plugin })
  const { content, view } = await agent.call('linux_system_info', {})
  const info = JSON.parse(content[0].text)
  assert.equal(info.kernel.release, release())
  assert.equal(info.memory.totalBytes, totalmem())
  assert.equal(info.filesystem.path, agent.session.header.cwd)
  assert.equal(view.gauges.find(({ label }) => label === 'Disk').percent, info.filesystem.usedPercent)
})

test('any argument is rejected', onLinux, async (t) => {
  const agent = await testAgent(t, { plugin })
  assert.equal((await agent.call('linux_system_info', { path: '/' })).error.code, 'invalid_arguments')
})

test('a folder that has gone is an issue, not a look at /', onLinux, async (t) => {
  const workspace = tempWorkspace(t)
  const agent = await testAgent(t, { plugin, workspace })
  rmSync(workspace.cwd, { recursive: true })
  const { value } = await callTool(agent, 'linux_system_info')
  assert.equal(value.filesystem, null)
  assert.match(value.issues[0].message, /ENOENT.*project/)
})

test('on another platform the tool is absent, with the reason', async (t) => {
  const { platform } = process
  const onMac = {
    ...plugin,
    apply(ctx) {
      Object.defineProperty(process, 'platform', { value: 'darwin' })
      plugin.apply(ctx)
      Object.defineProperty(process, 'platform', { value: platform })
    },
  }
  const { error } = await (await testAgent(t, { plugin: onMac })).call('linux_system_info', {})
  assert.equal(error.code, 'unknown_tool')
  assert.match(error.message, /Linux only.*darwin/)
})

test('the smoke script exits 2 with a partial result', onLinux, (t) => {
  const script = fileURLToPath(new URL('../smoke.ts', import.meta.url))
  const { status, stdout } = spawnSync(process.execPath, ['--import', 'tsx', script, tempWorkspace(t).path('gone')])
  assert.equal(status, 2)
  assert.equal(JSON.parse(stdout).status, 'partial')
})
