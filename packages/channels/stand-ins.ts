// Loopback stand-ins for the hosted services, for tests and smoke scripts. They lie here to be type-checked.

import { EventEmitter, once } from 'node:events'
import { createServer, type IncomingHttpHeaders } from 'node:http'
import { buffer } from 'node:stream/consumers'
import type { ApiResponse, Update } from '@grammyjs/types'
import type {
  AppsConnectionsOpenResponse,
  ChatPostMessageResponse,
  FilesGetUploadURLExternalResponse,
  GenericMessageEvent,
} from '@slack/web-api'
import { isObject, type JsonObject, tryParseJson } from '@tackle/plumbing'
import type { Scope } from '@tackle/testkit'
import { WebSocketServer } from 'ws'

export interface Received {
  url: URL
  headers: IncomingHttpHeaders
  raw: Buffer
  body: JsonObject
  at: number
}

interface Answer {
  status?: number
  headers?: Record<string, string>
  body?: unknown
}

/** A server that keeps what it receives. */
export async function startService(t: Scope, answer: (request: Received) => Answer | Promise<Answer> = () => ({})) {
  const received: Received[] = []
  const server = createServer(async (request, response) => {
    const raw = await buffer(request)
    const json = tryParseJson(raw.toString())
    const url = new URL(request.url ?? '', 'http://stand-in')
    const entry = { url, headers: request.headers, raw, body: isObject(json) ? json : {}, at: performance.now() }
    received.push(entry)
    const { status = 200, headers, body = {} } = await answer(entry)
    response.writeHead(status, headers).end(JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  const address = server.address()
  return { server, received, url: `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}` }
}

export async function startTelegram(t: Scope) {
  const arrivals = new EventEmitter().setMaxListeners(0)
  const sent: { chat: unknown; text: unknown }[] = []
  let updates: Update[] = []
  let lastId = 0
  const service = await startService(t, async ({ url, body }) => {
    if (url.pathname.endsWith('/sendMessage')) sent.push({ chat: body.chat_id, text: body.text })
    if (!url.pathname.endsWith('/getUpdates')) return { body: { ok: true, result: {} } }
    updates = updates.filter(({ update_id }) => update_id >= Number(body.offset))
    if (updates.length === 0) await once(arrivals, 'update')
    return { body: { ok: true, result: updates } satisfies ApiResponse<Update[]> }
  })
  function say(chat: number, sender: number, text: string): void {
    const from = { id: sender, is_bot: false, first_name: 'user' }
    const message = {
      message_id: ++lastId,
      date: 1,
      from,
      chat: { id: chat, type: 'group', title: 'group' },
      text,
    } as const
    updates.push({ update_id: lastId, message })
    arrivals.emit('update')
  }
  return { ...service, sent, say }
}

export async function startSlack(t: Scope) {
  const acknowledged: unknown[] = []
  const service = await startService(t, ({ url }): Answer => {
    const answers: JsonObject = {
      '/chat.postMessage': { ok: true, ts: '1.1' } satisfies ChatPostMessageResponse,
      '/apps.connections.open': {
        ok: true,
        url: service.url.replace('http', 'ws'),
      } satisfies AppsConnectionsOpenResponse,
      '/files.getUploadURLExternal': {
        ok: true,
        file_id: 'F1',
        upload_url: `${service.url}/upload`,
      } satisfies FilesGetUploadURLExternalResponse,
    }
    return { body: answers[url.pathname] ?? { ok: true } }
  })
  const sockets = new WebSocketServer({ server: service.server })
  sockets.on('connection', (socket) => {
    socket.on('message', (data) => acknowledged.push(JSON.parse(String(data)).envelope_id))
    socket.send('{"type":"hello"}')
  })
  t.after(() => {
    for (const socket of sockets.clients) socket.terminate()
  })
  function push(envelope: JsonObject): void {
    for (const socket of sockets.clients) socket.send(JSON.stringify(envelope))
  }
  function say(envelope_id: string, fields: Pick<GenericMessageEvent, 'channel' | 'user' | 'text' | 'ts' | 'bot_id'>) {
    const event: GenericMessageEvent = {
      type: 'message',
      subtype: undefined,
      channel_type: 'im',
      event_ts: fields.ts,
      ...fields,
    }
    push({ type: 'events_api', envelope_id, payload: { event } })
  }
  return { ...service, sockets, acknowledged, push, say }
}
