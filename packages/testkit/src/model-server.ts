import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import { text as readText } from 'node:stream/consumers'
import { defer, type Scope } from './scope.ts'

interface WireMessage {
  role: string
  content?: unknown
  tool_call_id?: string
  tool_calls?: { id: string }[]
}

/** A request that the server got, in the chat-completions format. */
export interface ServerRequest {
  headers: IncomingHttpHeaders
  body: { messages: WireMessage[]; tools?: { function: { name: string } }[]; [field: string]: unknown }
}

type Reply = { text?: string; calls?: { name: string; args?: unknown }[] } | { status: number; message: string }

/** A reply, an HTTP error, or a function that gives either. */
export type ServerStep = Reply | ((request: ServerRequest) => Reply | Promise<Reply>)

/** An OpenAI-compatible server on loopback. */
export interface ModelServer {
  /** The base URL, for the model `openai-compatible/scripted`. */
  url: string
  requests: ServerRequest[]
}

/** Starts a server that answers each request with the next step. Like a real one, it refuses a call with no result. */
export async function startModelServer(t: Scope, steps: readonly ServerStep[]): Promise<ModelServer> {
  const requests: ServerRequest[] = []
  let callCount = 0

  async function replyTo(request: ServerRequest): Promise<Reply> {
    const problem = findUnpairedCall(request.body.messages)
    if (problem) return { status: 400, message: problem }
    const step = steps[requests.push(request) - 1] ?? { status: 400, message: 'The script has no more steps.' }
    return typeof step === 'function' ? step(request) : step
  }

  function send(response: ServerResponse, reply: Reply): void {
    if ('status' in reply) {
      response.writeHead(reply.status, { 'content-type': 'application/json' })
      response.end(JSON.stringify({ error: { message: reply.message } }))
      return
    }
    const calls = reply.calls?.map(({ name, args = {} }, index) => {
      const json = typeof args === 'string' ? args : JSON.stringify(args)
      return { index, id: `call_${++callCount}`, type: 'function', function: { name, arguments: json } }
    })
    const chunks = [
      { choices: [{ index: 0, delta: { role: 'assistant', content: reply.text, tool_calls: calls } }] },
      { choices: [{ index: 0, delta: {}, finish_reason: calls ? 'tool_calls' : 'stop' }] },
    ]
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`)
  }

  const server = createServer({ noDelay: true }, async (request, response) => {
    try {
      if (!request.url?.includes('/chat/completions')) return send(response, { status: 404, message: 'No such route.' })
      send(response, await replyTo({ headers: request.headers, body: JSON.parse(await readText(request)) }))
    } catch (error) {
      send(response, { status: 400, message: `The scripted server failed: ${error}` })
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  defer(t, () => server.close().closeAllConnections())
  const address = server.address()
  return { url: `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}/v1`, requests }
}

function findUnpairedCall(messages: WireMessage[]): string | undefined {
  let waiting: string[] = []
  for (const { role, tool_call_id: id, tool_calls: calls = [] } of messages) {
    if (role === 'tool' && waiting.shift() !== id) return `The result ${id} does not answer the call before it.`
    if (role === 'tool') continue
    if (waiting.length > 0) break
    waiting = calls.map((call) => call.id)
  }
  return waiting.length > 0 ? `The call ${waiting[0]} has no result.` : undefined
}
