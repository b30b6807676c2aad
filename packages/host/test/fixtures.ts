import { defineTool } from '@tackle/host'
import { testAgent } from '@tackle/testkit'

export function tool(name, fields = {}) {
  return defineTool({ name, description: `The ${name} tool.`, parameters: {}, execute: () => 'ran', ...fields })
}

/** A plugin that registers `tools`, then does whatever else `more` does with the context. */
export function pluginOf(tools, more = (_ctx) => {}) {
  return {
    apply(ctx) {
      for (const each of tools) ctx.tools.register(each)
      more(ctx)
    },
  }
}

export function agentWith(t, tools, { more = undefined, ...options } = {}) {
  return testAgent(t, { plugin: pluginOf(tools, more), ...options })
}

export function calls(...names) {
  return { calls: names.map((name) => ({ name })) }
}

export function eventsOf(agent, type) {
  return agent.session.events.filter((event) => event.type === type)
}

export function gate() {
  let open = (_value = undefined) => {}
  const opened = new Promise((resolve) => {
    open = resolve
  })
  return { open, opened }
}

export function untilAborted(signal) {
  return new Promise((resolve) => signal.addEventListener('abort', resolve))
}

/** Whether each call is followed straight away by its one result, in order. */
export function isPaired(messages) {
  let waiting = []
  for (const message of messages) {
    if (message.role === 'tool') {
      if (waiting.shift() !== message.id) return false
    } else if (waiting.length > 0) return false
    else waiting = message.content.filter(({ type }) => type === 'tool_call').map(({ id }) => id)
  }
  return waiting.length === 0
}
