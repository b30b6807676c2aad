import { on } from 'node:events'
import { proxyFor } from '@tackle/http'
import { tryParseJson } from '@tackle/plumbing'
import { HttpsProxyAgent } from 'https-proxy-agent'
import WebSocket from 'ws'
import * as z from 'zod'
import type { Incoming, Receiver } from '../channel-type.ts'
import { post } from '../post.ts'
import { slackApi } from './slack-api.ts'

const PING_MS = 25_000

const Envelope = z.object({ type: z.string(), envelope_id: z.string().optional(), payload: z.unknown().optional() })
const FromPerson = z.object({
  event: z.object({
    type: z.enum(['message', 'app_mention']),
    // Edits, joins and bots' posts are messages too.
    subtype: z.enum(['file_share', 'thread_broadcast']).optional(),
    bot_id: z.null().optional(),
    channel: z.string(),
    user: z.string(),
    ts: z.string(),
    text: z.string(),
  }),
})

/** One Socket Mode connection. It returns when Slack asks for a new one. */
export async function receiveOverSocket(apiUrl: string, appToken: string, inbox: Receiver, signal: AbortSignal) {
  const call = slackApi(apiUrl, appToken, (url, options) => post(url, options, signal))
  const url = String((await call('apps.connections.open', new URLSearchParams())).url)
  const proxy = proxyFor(new URL(url.replace(/^ws/, 'http')))
  const socket = new WebSocket(url, { handshakeTimeout: PING_MS, agent: proxy && new HttpsProxyAgent(proxy) })
  socket.on('error', () => {})
  socket.on('close', () => socket.emit('error', new Error('the connection was lost')))

  // A connection can die with no sign, so one that misses a ping is ended.
  let isAlive = true
  socket.on('pong', () => {
    isAlive = true
    inbox.noteContact()
  })
  const pings = setInterval(() => {
    if (!isAlive) socket.terminate()
    else if (socket.readyState === WebSocket.OPEN) socket.ping()
    isAlive = false
  }, PING_MS)

  try {
    for await (const [data] of on(socket, 'message', { signal })) {
      const { data: envelope } = Envelope.safeParse(tryParseJson(String(data)))
      if (envelope?.type === 'disconnect') return
      if (envelope?.type === 'events_api') inbox.accept(messagesIn(envelope.payload))
      if (envelope?.envelope_id) socket.send(JSON.stringify({ envelope_id: envelope.envelope_id }))
      inbox.noteContact()
    }
  } finally {
    clearInterval(pings)
    socket.terminate()
  }
}

function messagesIn(payload: unknown): Incoming[] {
  const event = FromPerson.safeParse(payload).data?.event
  if (!event) return []
  const text = event.text
    .replace(/^<@\w+>\s*/, '')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&')
  // A mention arrives as two events, which share their time.
  return [{ id: `${event.channel} ${event.ts}`, chat: event.channel, sender: event.user, text }]
}
