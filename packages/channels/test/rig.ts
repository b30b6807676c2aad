import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import { stringify } from 'yaml'

/** Writes `ops.yml`: the assistant, with these destinations. */
export function withDestinations(workspace, destinations, { config = {}, rows = [] } = {}) {
  const plugins = [{ id: 'channels', config: { destinations, ...config } }, ...rows]
  workspace.write({ 'ops.yml': stringify({ extends: 'assistant', plugins }) })
  return workspace.path('ops.yml')
}

export function openAssistant(t, destinations, { workspace = tempWorkspace(t), rows = [], ...options } = {}) {
  return testAgent(t, { workspace, preset: withDestinations(workspace, destinations, { rows }), ...options })
}

/** Waits until `check` gives something, and gives that. */
export async function until(check) {
  for (let tries = 0; tries < 2400; tries++) {
    const found = await check()
    if (found) return found
    await sleep(25)
  }
  assert.fail(`It never came to pass: ${check}`)
}
