import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'

/** A server on loopback that gives each request to the next handler, or to the only one. `models` answers for /models and /props. */
export async function wireServer(t, handlers, models = refusal(404, 'No such route.')) {
  const lookups = []
  const requests = []
  const sockets = new Set()
  const server = createServer({ noDelay: true }, async (request, response) => {
    const raw = await text(request)
    const { url: path, headers, socket } = request
    const seen = { path, headers, raw, body: raw ? JSON.parse(raw) : undefined }
    if (request.method === 'GET' && /\/(models|props)(\?|$)/.test(path)) {
      lookups.push(seen)
      return models(response, seen)
    }
    sockets.add(socket)
    const handler = Array.isArray(handlers) ? handlers[requests.length] : handlers
    requests.push(seen)
    await (handler ?? refusal(400, 'The script has no more steps.'))(response, seen)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close().closeAllConnections())
  const origin = `http://127.0.0.1:${server.address().port}`
  return { server, origin, url: `${origin}/v1`, requests, lookups, sockets }
}

export const frame = (event) => `data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`

export const raw =
  (body, status = 200, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(body)

export const events = (...list) => raw(list.map(frame).join(''), 200, { 'content-type': 'text/event-stream' })

export const json = (value, status = 200, headers = {}) =>
  raw(JSON.stringify(value), status, { 'content-type': 'application/json', ...headers })

export const refusal = (status, message, headers = {}) => json({ error: { message } }, status, headers)

/** Sets environment variables for one test. Undefined unsets. */
export function setEnv(t, values) {
  const before = { ...process.env }
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) delete process.env[name]
    else process.env[name] = value
  }
  t.after(() => {
    for (const name of Object.keys(values)) delete process.env[name]
    for (const name of Object.keys(values).filter((key) => key in before)) process.env[name] = before[name]
  })
}
