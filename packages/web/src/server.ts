import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import { type AgentOptions, ConfigError } from '@tackle/host'
import { codeOf, messageOf } from '@tackle/plumbing'
import { Runtime } from '@tackle/runtime'
import { LOOPBACK, requireOwnOrigin, requireToken, SECURITY_HEADERS } from './gate.ts'
import { HttpError, refuseUpgrade, sendFailure } from './http.ts'
import { loadPageFiles } from './page-files.ts'
import { createApi } from './routes.ts'
import { EventSockets } from './stream.ts'
import { Uploads } from './uploads.ts'

const USUAL_PORT = 7355

export interface WebOptions extends Omit<AgentOptions, 'resume' | 'continue' | 'throwaway' | 'plugins'> {
  /** 0 picks a free one. Default: the usual port, or a free one when that is taken. */
  port?: number | undefined
}

export interface WebServer {
  /** The page's address, with the token in it. */
  url: string
  runtime: Runtime
  /** Cancels every turn and releases every session. */
  close(): Promise<void>
}

/** Serves the page and its API on loopback. Unlike elsewhere, `confine` is on by default. */
export async function startWebServer(options: WebOptions = {}): Promise<WebServer> {
  const pageFiles = await loadPageFiles()
  const token = randomBytes(32).toString('base64url')
  const runtime = new Runtime({ ...options, confine: options.confine ?? true, hasUser: true })
  const uploads = new Uploads()
  const sockets = new EventSockets(runtime.chats)
  const api = createApi(runtime, uploads)

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(SECURITY_HEADERS)
    requireOwnOrigin(request)
    const url = urlOf(request)
    const file = request.method === 'GET' || request.method === 'HEAD' ? pageFiles.get(url.pathname) : undefined
    if (file) return void response.writeHead(200, { 'content-type': file.type }).end(file.body)
    requireToken(request, token)
    await api(request, response, url)
  }

  const server = createServer({ noDelay: true }, (request, response) => {
    respond(request, response).catch((error) => sendFailure(response, error))
  })
  server.on('upgrade', (request, connection, head) => {
    connection.on('error', () => connection.destroy())
    try {
      requireOwnOrigin(request)
      requireToken(request, token)
      sockets.accept(request, connection, head, urlOf(request))
    } catch (error) {
      refuseUpgrade(connection, error)
    }
  })

  async function close(): Promise<void> {
    server.close().closeAllConnections()
    sockets.close()
    uploads.close()
    await runtime.close()
  }

  try {
    await runtime.start()
    // A fragment is never sent to a server, so the token stays out of logs and referrers.
    return { url: `http://${LOOPBACK}:${await listen(server, options.port)}/#token=${token}`, runtime, close }
  } catch (error) {
    await close()
    throw error
  }
}

function urlOf({ url }: IncomingMessage): URL {
  if (!url?.startsWith('/')) throw new HttpError('invalid', 'The request has no path.')
  return new URL(`http://${LOOPBACK}${url}`)
}

async function listen(server: Server, port: number | undefined): Promise<number | undefined> {
  try {
    await once(server.listen(port ?? USUAL_PORT, LOOPBACK), 'listening')
  } catch (error) {
    const isTaken = codeOf(error) === 'EADDRINUSE'
    if (isTaken && port === undefined) return listen(server, 0)
    const problem = isTaken ? `the port ${port} is in use` : messageOf(error)
    throw new ConfigError(`${problem}. Give another with --port, or --port 0 for a free one.`, { cause: error })
  }
  const address = server.address()
  return typeof address === 'object' ? address?.port : undefined
}
