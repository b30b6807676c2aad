import { addAbortListener } from 'node:events'
import type { IncomingMessage } from 'node:http'
import { send } from '@tackle/http'
import { codeOf, messageOf } from '@tackle/plumbing'
import { IDENTITY } from '../identity.ts'

const WITHOUT_BODY = [204, 205, 304]

/** `fetch` on our own HTTP client, which knows proxies and lets a stream stay silent. The SDK follows redirects. */
export async function proxiedFetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
  const request = new Request(url, { ...init, signal: null })
  const signal = init.signal ?? new AbortController().signal
  const response = await sendRequest(request, signal).catch((error) => {
    // The SDK knows a network fault by this class.
    throw signal.aborted ? signal.reason : new TypeError(messageOf(error) || codeOf(error))
  })

  const { statusCode: status = 0, headersDistinct } = response
  const headers = Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  )
  if (!WITHOUT_BODY.includes(status)) return new Response(streamOf(response), { status, headers })
  response.resume()
  return new Response(null, { status, headers })
}

/** The signal is not passed on: when it aborts a request whose answer has just come whole, Node throws out of an event. */
async function sendRequest(request: Request, signal: AbortSignal): Promise<IncomingMessage> {
  const body = request.body ? Buffer.from(await request.arrayBuffer()) : undefined
  const headers = { 'user-agent': `${IDENTITY.name}/${IDENTITY.version}`, ...Object.fromEntries(request.headers) }
  signal.throwIfAborted()
  const sending = new AbortController()
  const whileSending = addAbortListener(signal, () => sending.abort())
  const options = { method: request.method, headers, body, signal: sending.signal }
  const response = await send(new URL(request.url), options).finally(whileSending[Symbol.dispose])
  return response.once('close', addAbortListener(signal, () => response.destroy())[Symbol.dispose])
}

/** On Node 20, `Readable.toWeb` throws out of an event when its stream is cancelled. */
function streamOf(response: IncomingMessage): ReadableStream<Uint8Array> {
  const chunks = response[Symbol.asyncIterator]()
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next()
      if (done) controller.close()
      else controller.enqueue(value)
    },
    cancel: () => void response.destroy(),
  })
}
