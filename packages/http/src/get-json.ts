import type * as z from 'zod'
import { parseEvent } from './json.ts'
import type { Limits } from './limits.ts'
import { type ApiCall, callApi, type Server } from './model-api.ts'
import type { ReplyReader } from './read-reply.ts'

export type Lookup = Pick<ApiCall<unknown>, 'path' | 'headers' | 'signal'>

/** Asks once for a JSON document. */
export function getJson<T>(schema: z.ZodType<T>, server: Server, lookup: Lookup, limits: Limits): Promise<T> {
  const newReader = () => new DocumentReader(schema)
  return callApi(server, { ...lookup, onRetry() {}, newReader }, { ...limits, maxRetries: 0 })
}

class DocumentReader<T> implements ReplyReader<T> {
  state: 'waiting' | 'closed' = 'waiting'
  private readonly schema: z.ZodType<T>
  private body = ''

  constructor(schema: z.ZodType<T>) {
    this.schema = schema
  }

  read(body: string): void {
    this.body = body
    this.state = 'closed'
  }

  result(): T {
    return parseEvent(this.schema, this.body)
  }
}
