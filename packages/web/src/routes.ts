import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Chat, ChatEvent, Runtime } from '@tackle/runtime'
import * as z from 'zod'
import { HttpError, readBody, sendJson, validate } from './http.ts'
import { panelRoutes } from './panel-routes.ts'
import type { CommandChoice, ServerInfo } from './protocol.ts'

const DEFAULT_LIST_LENGTH = 100
/** A page that is this far behind misses live output, which the call's result will bring anyway. */
const MAX_BACKLOG_BYTES = 4 * 1024 * 1024

const text = z.string().regex(/\S/, 'must not be empty')
const model = text.optional()

const ListQuery = z.object({ limit: z.coerce.number().int().positive().default(DEFAULT_LIST_LENGTH) })
const EventsQuery = z.object({ after: z.coerce.number().int().nonnegative().default(0) })
const Reload = z.strictObject({ accept: z.array(z.string()).default([]) })
const NewSession = z.strictObject({ text, preset: text.optional(), model })
const NewMessage = z.strictObject({ text, model })
const NewCommand = z.strictObject({ name: text, argument: z.string().optional() })
const NewAnswer = z.discriminatedUnion('choice', [
  z.strictObject({ questionId: text, choice: z.enum(['once', 'session', 'always']), wider: z.boolean().optional() }),
  z.strictObject({ questionId: text, choice: z.literal('no'), note: z.string().optional() }),
])

export interface Exchange {
  request: IncomingMessage
  response: ServerResponse
  query: Record<string, string>
  /** The part of the path that the route has a `*` for. */
  name: string
}

/** Every route of the API. A handler gives the JSON to answer with, unless it has begun a stream. */
function routesOf(runtime: Runtime): Record<string, (exchange: Exchange) => unknown> {
  const { agents, chats } = runtime
  return {
    'GET /api/info': (): ServerInfo => ({
      cwd: agents.cwd,
      defaultPreset: agents.defaultPreset,
      presets: agents.presets(),
      changedFiles: runtime.changedFiles(),
    }),
    ...panelRoutes(runtime),
    'GET /api/presence': ({ response }) => response.on('close', chats.attend()).flushHeaders(),
    'POST /api/reload': async ({ request }) => runtime.reload((await readBody(request, Reload)).accept),
    'GET /api/sessions': ({ query }) => ({ sessions: chats.list(validate(query, ListQuery).limit) }),
    'POST /api/sessions': async ({ request }) => {
      const { text, preset, model } = await readBody(request, NewSession)
      const { id } = await chats.begin(text, { preset: preset && agents.presetNamed(preset), model })
      return { id }
    },
    'POST /api/demo': async () => ({ id: (await chats.beginDemo()).id }),
    'GET /api/sessions/*/events': ({ name, query, response }) => {
      const { after } = validate(query, EventsQuery)
      streamEvents(chats.find(name), after, response)
    },
    'POST /api/sessions/*/messages': async ({ name, request }) => {
      const { text, model } = await readBody(request, NewMessage)
      return { queued: await chats.find(name).enter(text, model) }
    },
    'POST /api/sessions/*/answers': async ({ name, request }) => {
      const { questionId, ...answer } = await readBody(request, NewAnswer)
      chats.find(name).answer(questionId, answer)
    },
    'POST /api/sessions/*/stop': ({ name }) => chats.find(name).stop(),
    'GET /api/sessions/*/commands': async ({ name }) => ({ commands: await listCommands(chats.find(name)) }),
    'POST /api/sessions/*/commands': async ({ name, request }) => {
      const command = await readBody(request, NewCommand)
      const output = await chats.find(name).runCommand(command.name, command.argument)
      return { text: output?.text ?? '', moveTo: output?.moveTo }
    },
    'POST /api/sessions/*/release': ({ name }) => chats.find(name).release(),
  }
}

export function createApi(runtime: Runtime) {
  const routes = routesOf(runtime)
  return async (request: IncomingMessage, response: ServerResponse, url: URL): Promise<void> => {
    const segments = url.pathname.split('/')
    const [name = ''] = segments.slice(3)
    const route = routes[`${request.method} ${(name ? segments.with(3, '*') : segments).join('/')}`]
    if (!route) throw new HttpError('not_found', `There is no route ${request.method} ${url.pathname}.`)
    const answer = await route({ request, response, name: decode(name), query: Object.fromEntries(url.searchParams) })
    if (!response.headersSent) sendJson(response, answer ?? {})
  }
}

async function listCommands(chat: Chat): Promise<CommandChoice[]> {
  return (await chat.commands()).map(({ name, description, argument }) => ({ name, description, argument }))
}

function streamEvents(chat: Chat, after: number, response: ServerResponse): void {
  const send = (line: ChatEvent) => {
    if (!response.headersSent) response.writeHead(200, { 'content-type': 'application/x-ndjson; charset=utf-8' })
    if (line.type === 'progress' && response.writableLength > MAX_BACKLOG_BYTES) return
    response.write(`${JSON.stringify(line)}\n`)
  }
  response.on('close', chat.watch(send, after))
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment)
  } catch {
    throw new HttpError('invalid', `"${segment}" is not a properly encoded name.`)
  }
}
