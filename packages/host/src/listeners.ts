import type { Context, Events } from 'cordis'
import type { Agent } from './agent/agent.ts'
import { handleStrayError, runInScope } from './plugin-scope.ts'
import { type Row, rowOf } from './preset/row.ts'
import type { SessionEvent } from './session/events.ts'

interface Listener<Name extends keyof Events> {
  row: Row | undefined
  call(...args: Parameters<Events[Name]>): ReturnType<Events[Name]>
}

/**
 * The listeners of an event, each to run as its row's code. Cordis's own ways to dispatch do not say
 * whose a listener is, and its `serial` skips the rest after one that happens to return a value.
 */
export function listenersOf<Name extends keyof Events>(
  root: Context,
  name: Name,
  subscriptions?: (() => void)[],
): Listener<Name>[] {
  return (root.events._hooks[name] ?? []).map(({ ctx, callback }) => {
    const row = rowOf(ctx)
    return { row, call: (...args) => runInScope({ row, subscriptions }, () => callback(...args)) }
  })
}

/** One listener's throw keeps the event from no other. */
export function publishEvent(agent: Agent, event: SessionEvent): void {
  const { ctx, warn } = agent.mount
  for (const { row, call } of listenersOf(ctx, 'session/event')) {
    try {
      call(agent, event)
    } catch (error) {
      runInScope({ row }, () => handleStrayError(error, warn))
    }
  }
}

/** Tells plugins of an agent, and gives the way to end what they have subscribed to in its session. */
export async function introduceAgent(root: Context, agent: Agent): Promise<() => void> {
  const subscriptions: (() => void)[] = []
  const unsubscribe = () => {
    for (const end of subscriptions.splice(0)) end()
  }
  try {
    for (const { call } of listenersOf(root, 'agent/open', subscriptions)) await call(agent)
    return unsubscribe
  } catch (error) {
    unsubscribe()
    throw error
  }
}
