// Drives `tackle acp` with acpx, a real client. Its package asks for a newer Node than ours does, which pnpm
// holds against the whole workspace, so it is installed here.

import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import { promisify } from 'node:util'
import { startModelServer, tempWorkspace } from '@tackle/testkit'
import { BIN, cleanEnv, modelFlags } from '../packages/cli/test/command.ts'

const run = promisify(execFile)

test('acpx gets the answer, and its approval or refusal decides whether a command runs', async (t) => {
  const tools = tempWorkspace(t, { 'package.json': '{}' })
  await run('npm', ['install', '--ignore-scripts', '--no-audit', '--prefer-offline', 'acpx@0.19.1'], { cwd: tools.cwd })

  async function exec(permissions) {
    const workspace = tempWorkspace(t)
    const steps = [{ calls: [{ name: 'bash', args: { command: 'touch made' } }] }, { text: 'the-answer' }]
    const agent = [process.execPath, BIN, 'acp', ...modelFlags(await startModelServer(t, steps))]
    const args = ['--agent', agent.map((word) => JSON.stringify(word)).join(' '), permissions, 'exec', 'Go.']
    const options = { cwd: workspace.cwd, env: cleanEnv(workspace) }
    const { code = 0, stdout } = await run(tools.path('node_modules/.bin/acpx'), args, options).catch((error) => error)
    return { code, hasAnswer: stdout.includes('the-answer'), hasRun: existsSync(workspace.path('made')) }
  }

  assert.deepEqual(await exec('--approve-all'), { code: 0, hasAnswer: true, hasRun: true })
  assert.deepEqual(await exec('--deny-all'), { code: 5, hasAnswer: true, hasRun: false })
})
