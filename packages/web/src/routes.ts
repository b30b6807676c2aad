import type { IncomingMessage, ServerResponse } from 'node:http'
import { ownCommand } from '@tackle/plumbing'
import type { Runtime } from '@tackle/runtime'
import * as z from 'zod'
import { conversationRoutes, fileRoutes, historyRoutes, sessionRoutes } from './chat-routes.ts'
import { decodeName, HttpError, type Routes, readBody, sendJson } from './http.ts'
import { panelRoutes } from './panel-routes.ts'
import type { ServerInfo } from './protocol.ts'
import type { Uploads } from './uploads.ts'

const Reload = z.strictObject({ accept: z.array(z.string()).default([]) })

/** Every route of the API. */
function routesOf(runtime: Runtime, uploads: Uploads): Routes {
  const { agents, chats } = runtime
  return {
    'GET /api/info': (): ServerInfo => ({
      cwd: agents.cwd,
      command: ownCommand(),
      defaultPreset: agents.defaultPreset,
      presets: agents.presets(),
      changedFiles: runtime.changedFiles(),
    }),
    'GET /api/presence': ({ response }) => response.on('close', chats.attend()).flushHeaders(),
    'POST /api/reload': async ({ request }) => runtime.reload((await readBody(request, Reload)).accept),
    ...panelRoutes(runtime),
    ...sessionRoutes(runtime, uploads),
    ...conversationRoutes(runtime, uploads),
    ...historyRoutes(runtime),
    ...fileRoutes(runtime, uploads),
  }
}

export function createApi(runtime: Runtime, uploads: Uploads) {
  const routes = routesOf(runtime, uploads)
  return async (request: IncomingMessage, response: ServerResponse, url: URL): Promise<void> => {
    const segments = url.pathname.split('/')
    const [name = ''] = segments.slice(3)
    const route = routes[`${request.method} ${(name ? segments.with(3, '*') : segments).join('/')}`]
    if (!route) throw new HttpError('not_found', `There is no route ${request.method} ${url.pathname}.`)
    const query = Object.fromEntries(url.searchParams)
    const answer = await route({ request, response, name: decodeName(name), query })
    if (!response.headersSent) sendJson(response, answer ?? {})
  }
}
