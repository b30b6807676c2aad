import { isObject } from '@tackle/plumbing'
import type * as z from 'zod'
import { ApiError, Refusal } from './api-error.ts'

const COMMA = Buffer.from(',')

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
  const kept = Object.entries(fields).filter(([name, value]) => value != null && !lists[name]?.length)
  const parts: Buffer[] = [Buffer.from(JSON.stringify(Object.fromEntries(kept)).slice(0, -1))]
  for (const [name, items] of Object.entries(lists)) {
    if (items.length === 0) continue
    parts.push(Buffer.from(`,"${name}":[`))
    for (const item of items) parts.push(item, COMMA)
    parts[parts.length - 1] = Buffer.from(']')
  }
  return Buffer.concat([...parts, Buffer.from('}')])
}

/** The JSON of things that never change, so that a long conversation is serialised once and not at every step. */
export class JsonCache {
  private readonly entries = new WeakMap<object, { inputs: readonly unknown[]; bytes: Buffer }>()

  /** `inputs` are whatever else the wire form depends on. */
  get(source: object, inputs: readonly unknown[], toWire: () => unknown): Buffer {
    const known = this.entries.get(source)
    if (known?.inputs.length === inputs.length && known.inputs.every((input, i) => input === inputs[i]))
      return known.bytes
    const bytes = Buffer.from(JSON.stringify(toWire()))
    this.entries.set(source, { inputs, bytes })
    return bytes
  }
}
