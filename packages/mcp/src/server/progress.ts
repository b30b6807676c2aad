import { AsyncLocalStorage } from 'node:async_hooks'
import type { Session } from '@tackle/host'

const starter = new AsyncLocalStorage<object>()

/** Runs `call`, and reports the output that it and its inner calls stream meanwhile. */
export function withProgress<T>(session: Session, report: (text: string) => void, call: () => Promise<T>): Promise<T> {
  const ids = new Set<string>()
  // A call's id is first told in its event, which is logged on behalf of whoever started it.
  const unsubscribe = session.subscribe((event) => {
    if (event.type === 'call' && (event.parentId ? ids.has(event.parentId) : starter.getStore() === ids))
      ids.add(event.id)
    if (event.type === 'progress' && ids.has(event.id)) report(event.text)
  })
  return starter.run(ids, call).finally(unsubscribe)
}
