import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { isObject } from '@tackle/plumbing'

/** The local address to which the browser comes back from the consent page. */
export interface Callback {
  url: string
  /** Ties the answer to this login. A request without it is turned away. */
  state: string
  answer: Promise<URLSearchParams>
  close(): void
}

export async function listenForCallback(port: number): Promise<Callback> {
  const state = randomBytes(16).toString('hex')
  const server = createServer()
  const answer = new Promise<URLSearchParams>((resolve) => {
    server.on('request', (request, response) => {
      const query = new URLSearchParams(request.url?.split('?')[1])
      const isOurs = query.get('state') === state
      response.writeHead(isOurs ? 200 : 400, { 'content-type': 'text/plain', connection: 'close' })
      if (isOurs) response.end('You can close this page and go back to the terminal.', () => resolve(query))
      else response.end('This is not the answer to the login that is under way.')
    })
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  const address = server.address()
  return {
    url: `http://127.0.0.1:${isObject(address) ? address.port : port}/callback`,
    state,
    answer,
    close: () => server.close().closeAllConnections(),
  }
}
