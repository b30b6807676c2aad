import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { textOf } from '@tackle/host'
import { tempWorkspace } from '@tackle/testkit'
import * as scripted from '../../model-scripted/src/index.ts'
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

/** A chat with a scripted model. `restart()` closes its runtime, and gives the same chat, not yet opened, in a new one. */
export async function scriptedChat(t, steps, { workspace = tempWorkspace(t), plugins = [], ...options } = {}) {
  const requests = []
  // A reload or a resume makes a new adapter, which would start the script again.
  const next = (request) => {
    const step = steps[requests.push({ ...request, messages: [...request.messages] }) - 1]
    return typeof step === 'function' ? step(request) : step
  }
  const model = { id: 'model-scripted', plugin: scripted, config: { steps: steps.map(() => next) } }
  const launch = { preset: 'minimal', model: scripted.SCRIPTED_MODEL, plugins: [model, ...plugins], ...options }
  let runtime = startRuntime(t, workspace, launch)
  const chat = await runtime.chats.openLaunched()
  async function restart(changes = {}) {
    await runtime.close()
    runtime = startRuntime(t, workspace, { ...launch, ...changes })
    return { chat: runtime.chats.find(chat.id), resume: (it) => it.resume(launch.plugins), runtime }
  }
  return { chat, runtime, workspace, requests, restart }
}

/** A step that streams some text and then waits to be cancelled. */
export const hanging =
  (text = '') =>
  ({ onDelta, signal }) => {
    if (text) onDelta('text', text)
    return new Promise((_resolve, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
  }

export const idle = (chat) => until(() => chat.state === 'idle')

/** Each message as `role: text`, without the date. */
export function spoken(messages) {
  return messages.map(
    ({ role, content }) => `${role}: ${textOf(content).replace(/<notice>(Today|The time) is .*?<\/notice>\n?/gs, '')}`,
  )
}
