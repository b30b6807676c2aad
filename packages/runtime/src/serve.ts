import { join } from 'node:path'
import { type Agent, ConfigError, type Context } from '@tackle/host'
import { makePrivateFolder, messageOf, ownCommand, storeKey, tryLock } from '@tackle/plumbing'
import type { Agents } from './agents.ts'

const NOTHING_TO_SERVE = 'No plugin of this preset runs jobs or chats. Have it extend "assistant".'

/** Starts the background work of the launch's plugins, and starts it anew after a reload. Gives its end. */
export async function serve(agents: Agents, warn: (text: string) => void): Promise<() => Promise<void>> {
  const lock = tryLock(makePrivateFolder(join(agents.home, 'serve', storeKey(agents.cwd))))
  if ('owner' in lock) {
    throw new ConfigError(
      `${agents.cwd} is already served by ${lock.owner}. Stop that, or use "${ownCommand()} web" beside it.`,
    )
  }
  /** During a reload the new preset is loaded before the old one goes, and must wait for it. */
  const loaded = new Set<Context>()
  let working: { ctx: Context; stop(): Promise<void> } | undefined
  let agent: Agent | undefined

  function start(): void {
    const [ctx] = loaded
    if (!ctx || !agent) return
    const ending = new AbortController()
    const listeners = ctx.events.dispatch('serial', ['serve'])
    if (listeners.length === 0) warn(NOTHING_TO_SERVE)
    const work = listeners.map(async (listener) => listener(agent, ending.signal))
    const ended = Promise.all(work.map((one) => one.catch((error) => warn(`Serving stopped: ${messageOf(error)}`))))
    async function stop(): Promise<void> {
      ending.abort()
      await ended
    }
    working = { ctx, stop }
  }

  function apply(ctx: Context): void {
    loaded.add(ctx)
    ctx.effect(() => async () => {
      loaded.delete(ctx)
      if (working?.ctx !== ctx) return
      await working.stop()
      start()
    })
  }

  try {
    agent = await agents.open({ throwaway: true, plugins: [{ id: 'serve', plugin: { apply } }] })
  } catch (error) {
    lock.release()
    throw error
  }
  start()
  return async () => {
    loaded.clear()
    await working?.stop()
    lock.release()
  }
}
