import { isObject } from '@tackle/plumbing'
import type * as z from 'zod'
import { ApiError, Refusal } from './api-error.ts'

const COMMA = 0x2c
const ITEMS_PER_PIECE = 32

/** By the first of their items. */
const knownPieces = new WeakMap<object, { items: readonly Buffer[]; bytes: Buffer }>()

/** Parses one event or body. An `error` object is thrown, though it came with status 200. */
export function parseEvent<T>(schema: z.ZodType<T>, data: string): T {
  let value: unknown
  try {
    value = JSON.parse(data)
  } catch {
    throw new ApiError('transient', 'the reply broke off, or is not valid JSON')
  }
  const fields = isObject(value) ? value : {}
  const { error: failure } = isObject(fields.response) ? fields.response : fields
  if (failure) throw new Refusal(JSON.stringify({ error: failure }))
  if (fields.type === 'error') throw new Refusal(data)
  const { data: event, error } = schema.safeParse(value)
  if (!error) return event
  const { path = [], message = '' } = error.issues[0] ?? {}
  throw new ApiError('doubtful', `the reply does not follow the API, at "${path.join('.')}": ${message}`)
}

/** A request's body: `fields` but for those that are null, and lists whose items are JSON already. */
export function jsonBody(fields: Record<string, unknown>, lists: Record<string, readonly Buffer[]>): Buffer {
  return Buffer.concat(jsonPieces(fields, lists))
}

/** The same in pieces. Most are those of the request before, so a long conversation is not copied at every step. */
export function jsonPieces(fields: Record<string, unknown>, lists: Record<string, readonly Buffer[]>): Buffer[] {
  const kept = Object.entries(fields).filter(([name, value]) => value != null && !lists[name]?.length)
  const pieces: Buffer[] = [Buffer.from(JSON.stringify(Object.fromEntries(kept)).slice(0, -1))]
  for (const [name, items] of Object.entries(lists)) {
    const [first] = items
    if (!first) continue
    // The first stands alone, since it has no comma and is often made anew.
    pieces.push(Buffer.from(`,"${name}":[`), first)
    for (let at = 1; at < items.length; at += ITEMS_PER_PIECE)
      pieces.push(pieceOf(items.slice(at, at + ITEMS_PER_PIECE)))
    pieces.push(Buffer.from(']'))
  }
  return [...pieces, Buffer.from('}')]
}

/** The items, each after a comma. */
function pieceOf(items: readonly Buffer[]): Buffer {
  const key = items[0] ?? items
  const known = knownPieces.get(key)
  if (known && isSameList(known.items, items)) return known.bytes
  const bytes = keptBuffer(items.reduce((sum, { length }) => sum + 1 + length, 0))
  let at = 0
  for (const item of items) {
    bytes[at] = COMMA
    bytes.set(item, at + 1)
    at += 1 + item.length
  }
  knownPieces.set(key, { items, bytes })
  return bytes
}

/** A small buffer that is cut from Node's shared pool would keep all of that pool alive. */
function keptBuffer(size: number): Buffer {
  return Buffer.allocUnsafeSlow(size)
}

function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i])
}

/** The JSON of things that never change, so that a long conversation is serialised once and not at every step. */
export class JsonCache {
  private readonly entries = new WeakMap<object, { inputs: readonly unknown[]; bytes: Buffer }>()

  /** `inputs` are whatever else the wire form depends on. */
  get(source: object, inputs: readonly unknown[], toWire: () => unknown): Buffer {
    const known = this.entries.get(source)
    if (known && isSameList(known.inputs, inputs)) return known.bytes
    const json = JSON.stringify(toWire())
    const bytes = keptBuffer(Buffer.byteLength(json))
    bytes.write(json)
    this.entries.set(source, { inputs, bytes })
    return bytes
  }
}
