// A chat's events, as a response that stays open or over a WebSocket. The page takes the second:
// a browser allows all its tabs six connections to a server, and does not count WebSockets.

import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import type { Runtime } from '@tackle/runtime'
import { type WebSocket, WebSocketServer } from 'ws'
import * as z from 'zod'
import { decodeName, failureOf, HttpError, validate } from './http.ts'
import { Outbox, type Reader } from './outbox.ts'

type Chats = Runtime['chats']

const EVENTS_PATH = /^\/api\/sessions\/([^/]+)\/events$/
const EventsQuery = z.object({ after: z.coerce.number().int().nonnegative().default(0) })

export function streamToResponse(chats: Chats, id: string, query: unknown, response: ServerResponse): void {
  const stop = follow(chats, id, query, {
    write: (lines, onSent) => response.write(lines, onSent),
    cut: () => response.destroy(),
  })
  response.on('close', stop).writeHead(200, { 'content-type': 'application/x-ndjson; charset=utf-8' })
}

export class EventSockets {
  private readonly chats: Chats
  /** A reader has nothing to say, but for the frame that closes. */
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: 128 })

  constructor(chats: Chats) {
    this.chats = chats
  }

  /** Takes over a request that has passed the gate. */
  accept(request: IncomingMessage, connection: Duplex, head: Buffer, url: URL): void {
    const [, name] = EVENTS_PATH.exec(url.pathname) ?? []
    if (!name) throw new HttpError('not_found', `There is no WebSocket at ${url.pathname}.`)
    const id = decodeName(name)
    this.server.handleUpgrade(request, connection, head, (socket) => this.stream(socket, id, url))
  }

  close(): void {
    for (const socket of this.server.clients) socket.terminate()
  }

  private stream(socket: WebSocket, id: string, url: URL): void {
    socket.on('error', () => socket.terminate())
    try {
      const stop = follow(this.chats, id, Object.fromEntries(url.searchParams), {
        write: (lines, onSent) => socket.send(lines, { binary: false }, onSent),
        cut: () => socket.terminate(),
      })
      socket.on('close', stop)
    } catch (error) {
      // A page cannot read the answer to a refused handshake.
      socket.send(`${JSON.stringify(failureOf(error))}\n`)
      socket.close()
    }
  }
}

function follow(chats: Chats, id: string, query: unknown, reader: Reader): () => void {
  const { after } = validate(query, EventsQuery)
  const outbox = new Outbox(reader)
  const unwatch = chats.find(id).watch(
    (event) => outbox.add(event),
    after,
    (backlog) => outbox.startWith(backlog),
  )
  return () => {
    unwatch()
    outbox.close()
  }
}
