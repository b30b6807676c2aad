import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { defer } from '../../testkit/src/scope.ts'
import { Runtime } from '../src/index.ts'

// The runtime runs in this process, and must not find a real model.
for (const name of Object.keys(process.env)) if (/_API_KEY$|^TACKLE_MODEL$/.test(name)) delete process.env[name]

/** A runtime in which every question is answered yes, unless `answer` is set to something else. */
export function startRuntime(t, { cwd, home }, options = {}) {
  const runtime = new Runtime({ cwd, home, answer: () => ({ choice: 'once' }), ...options })
  runtime.chats.attend()
  defer(t, () => runtime.close())
  return runtime
}

/** Waits for `condition` to give a truthy value, and gives that. */
export async function until(condition) {
  for (const deadline = Date.now() + 60_000; ; await sleep(10)) {
    const value = await condition()
    if (value) return value
    assert.ok(Date.now() < deadline, `This never held: ${condition}`)
  }
}
