import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http'
import { request as secureRequest } from 'node:https'
import { connect, type LookupFunction, type Socket } from 'node:net'
import { type Duplex, pipeline } from 'node:stream'
import { proxyFor } from '@tackle/http'
import { withoutBrackets } from '@tackle/http/addresses'
import { HttpProxyAgent } from 'http-proxy-agent'
import { endpointOf, type HostGate } from './gate.ts'

const CHALLENGE =
  'HTTP/1.1 407 Proxy Authentication Required\r\nProxy-Authenticate: Basic\r\nContent-Length: 0\r\nConnection: close\r\n\r\n'

interface GatedProxy {
  server: string
  username: string
  password: string
  close(): void
}

/**
 * The browser's only way out. A proxy sees what a page's request hooks miss (redirects, workers, WebSockets), and
 * connects to the very address that was checked. The password keeps out Chrome's own traffic and other programs.
 */
export async function startProxy(gate: HostGate): Promise<GatedProxy> {
  const username = 'tackle'
  const password = randomUUID()
  const credentials = basicAuth(`${username}:${password}`)
  const sockets = new Set<Socket>()
  const server = createServer({ requestTimeout: 0 })

  function serve(
    incoming: IncomingMessage,
    address: string,
    relay: (url: URL, lookup: LookupFunction) => Promise<void>,
  ) {
    const { socket, headers } = incoming
    if (headers['proxy-authorization'] !== credentials || !URL.canParse(address)) return void socket.end(CHALLENGE)
    const url = new URL(address)
    void gate
      .admit(url)
      .then((lookup) => relay(url, lookup).catch((error) => Promise.reject(gate.noteFailure(url, error))))
      .catch(() => socket.destroy())
  }

  server.on('connection', (socket) => {
    sockets.add(socket)
    socket.on('error', () => {}).on('close', () => sockets.delete(socket))
  })
  server.on('request', (incoming, response) => {
    serve(incoming, incoming.url ?? '', (url, lookup) => forward(incoming, response, url, lookup))
  })
  server.on('connect', (incoming, socket) => {
    serve(incoming, `https://${incoming.url}`, (url, lookup) => tunnel(socket, url, lookup))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const address = server.address()
  return {
    server: `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}`,
    username,
    password,
    close() {
      server.close()
      for (const socket of sockets) socket.destroy()
    },
  }
}

async function forward(incoming: IncomingMessage, response: ServerResponse, url: URL, lookup: LookupFunction) {
  const { 'proxy-authorization': _password, 'proxy-connection': _connection, ...headers } = incoming.headers
  const upstream = proxyFor(url)
  const route = upstream ? { agent: new HttpProxyAgent(upstream) } : { agent: false, lookup }
  const outgoing = request(url, { method: incoming.method, headers, ...route })
  response.on('close', () => outgoing.destroy())
  outgoing.on('error', () => {})
  incoming.pipe(outgoing)
  try {
    const [answer]: IncomingMessage[] = await once(outgoing, 'response')
    // The browser would take this one for ours, and send it the password.
    if (!answer || answer.statusCode === 407) throw new Error('it asks for the password of a proxy')
    response.writeHead(answer.statusCode ?? 502, answer.rawHeaders)
    pipeline(answer, response, () => {})
  } catch (error) {
    // A request that the page itself gave up is no failure.
    if (!incoming.socket.destroyed) throw error
  }
}

async function tunnel(browser: Duplex, url: URL, lookup: LookupFunction): Promise<void> {
  const target = { host: withoutBrackets(url.hostname), port: Number(url.port || 443) }
  const upstream = proxyFor(url)
  const remote = upstream ? await throughProxy(upstream, url) : connect({ ...target, lookup })
  if (!upstream) await once(remote, 'connect')
  browser.write('HTTP/1.1 200 Connection Established\r\n\r\n')
  pipeline(browser, remote, browser, () => remote.destroy())
}

async function throughProxy(proxy: URL, url: URL): Promise<Duplex> {
  const send = proxy.protocol === 'https:' ? secureRequest : request
  const login = `${decodeURIComponent(proxy.username)}:${decodeURIComponent(proxy.password)}`
  const path = endpointOf(url)
  const headers = { host: path, ...(proxy.username && { 'proxy-authorization': basicAuth(login) }) }
  const outgoing = send(proxy.origin, { method: 'CONNECT', path, headers, agent: false }).end()
  const [{ statusCode }, socket, head] = await once(outgoing, 'connect')
  socket.unshift(head)
  if (statusCode === 200) return socket
  socket.destroy()
  throw new Error(`the proxy answered ${statusCode}`)
}

function basicAuth(login: string): string {
  return `Basic ${Buffer.from(login).toString('base64')}`
}
