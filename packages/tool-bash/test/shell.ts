import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { callTool, tempWorkspace, testAgent } from '@tackle/testkit'
import { chooseShell } from '../src/choose.ts'
import * as plugin from '../src/index.ts'

/** An agent with the shell tools, and short ways to call them. */
export async function openShell(t, config = {}, options = {}) {
  const workspace = tempWorkspace(t)
  const agent = await testAgent(t, { plugin, config: { jobs: true, ...config }, workspace, ...options })
  return { agent, workspace, ...callsOf(agent) }
}

export function callsOf(agent) {
  const call = async (name, args) => {
    const { value, text } = await callTool(agent, name, args)
    return { ...value, text }
  }
  const job = (action, id, data) => call('process', { action, id, data })
  const run = (command, more = {}) => call('bash', { command, ...more })
  return {
    run,
    /** Lets a command time out after it has printed "ready", with as long a timeout as this machine needs for that. */
    async timeOut(command) {
      for (let timeout_ms = 200; ; timeout_ms *= 4) {
        const result = await run(command, { timeout_ms })
        if (!result.timedOut || result.output.includes('ready')) return result
      }
    },
    job,
    /** Polls until the output so far matches, or without a pattern until the job has ended. */
    async pollUntil(id, pattern) {
      let output = ''
      for (;;) {
        const result = await job('poll', id)
        output += result.output
        if (pattern?.test(output) || !result.jobs[0].running) return { ...result.jobs[0], output }
      }
    },
  }
}

/** The reason to skip tests of a shell, if there is one. In CI a missing shell is a failure. */
export function skipWithout(shell) {
  try {
    chooseShell(shell)
    return false
  } catch {
    return process.env.CI ? false : `${shell} is not installed`
  }
}

/** A long sleep that no other process runs. */
export function uniqueSleep() {
  const command = `sleep 600.${randomInt(1e8, 1e9)}`
  const count = () =>
    execFileSync('ps', ['-axo', 'args='], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.endsWith(command) && /^\S*sleep /.test(line)).length
  return { command, count }
}

export async function eventually(condition) {
  const deadline = Date.now() + 30_000
  while (!condition()) {
    assert.ok(Date.now() < deadline, `never came true: ${condition}`)
    await sleep(20)
  }
}
