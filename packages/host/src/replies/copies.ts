import { isObject } from '@tackle/plumbing'
import type { Access } from '../tools/define.ts'
import { parseModelJson } from '../tools/model-json.ts'
import { failure } from '../tools/results.ts'

/** How a call repeats an earlier one of its reply. A `recheck` follows a change, as a test is run again after an edit. */
export type Copy = 'copy' | 'recheck'

export const SPENT = failure('cancelled', 'Not run again: this is a copy of a call above, whose result stands.')

interface Call {
  name: string
  args: string
}

/** Marks each call that repeats an earlier one. Calls that only read are left alone, and count as no change. */
export function markCopies<T extends Call>(calls: T[], isReadOnly: (name: string) => boolean): (T & { copy?: Copy })[] {
  if (calls.length < 2) return calls
  const acting = calls.filter(({ name }) => !isReadOnly(name))
  const keys = acting.map(keyOf)
  const copies = new Map<T, Copy>()
  const lastSeen = new Map<string | undefined, number>()
  let lastNew = -1
  for (const [index, call] of acting.entries()) {
    const earlier = lastSeen.get(keys[index])
    if (earlier === undefined) lastNew = index
    else {
      // In A B A B the model is going round; in A B A it looks again.
      const isRecheck = lastNew > earlier && keys[index + 1] !== keys[earlier + 1]
      copies.set(call, isRecheck ? 'recheck' : 'copy')
    }
    lastSeen.set(keys[index], index)
  }
  return calls.map((call) => ({ ...call, copy: copies.get(call) }))
}

/** An edit takes effect once in a reply, and a command once for each change before it. */
export function isSpent(copy: Copy, access: Access | undefined): boolean {
  return Boolean(access?.write?.length) || (copy === 'copy' && access?.command !== undefined)
}

function keyOf({ name, args }: Call): string {
  const value = parseModelJson(args)
  const sorted = isObject(value) ? Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)) : args
  return JSON.stringify([name, sorted])
}
