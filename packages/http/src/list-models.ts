import * as z from 'zod'
import { parseEvent } from './json.ts'
import type { Limits } from './limits.ts'
import { type ApiCall, callApi, type Server } from './model-api.ts'
import type { ReplyReader } from './read-reply.ts'

/** Asks once for a server's models. Both APIs list them in the same shape. */
export function fetchModelNames(
  server: Server,
  call: Pick<ApiCall<unknown>, 'path' | 'headers' | 'signal'>,
  limits: Limits,
): Promise<string[]> {
  return callApi(server, { ...call, onRetry() {}, newReader: () => new ListReader() }, { ...limits, maxRetries: 0 })
}

class ListReader implements ReplyReader<string[]> {
  state: 'waiting' | 'closed' = 'waiting'
  private names: string[] = []

  read(body: string): void {
    const { data } = parseEvent(z.object({ data: z.array(z.object({ id: z.string() })).nullable() }), body)
    this.names = data?.map(({ id }) => id) ?? []
    this.state = 'closed'
  }

  result(): string[] {
    return this.names
  }
}
