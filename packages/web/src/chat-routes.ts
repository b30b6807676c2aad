import { type Chat, REWIND_SCOPES, type Runtime } from '@tackle/runtime'
import { MAX_ATTACHMENTS } from '@tackle/runtime/attached-files'
import * as z from 'zod'
import { offerFiles, previewFile, sendFile } from './files.ts'
import { type Exchange, type Routes, readBody, validate } from './http.ts'
import type { CommandChoice } from './protocol.ts'
import { streamToResponse } from './stream.ts'
import type { Uploads } from './uploads.ts'

const DEFAULT_LIST_LENGTH = 100
const MAX_ASKED_PATHS = 500

const text = z.string().regex(/\S/, 'must not be empty')
const turn = z.coerce.number().int().positive()

const ListQuery = z.object({
  limit: z.coerce.number().int().positive().default(DEFAULT_LIST_LENGTH),
  q: z.string().optional(),
  since: z.iso.date().optional(),
  until: z.iso.date().optional(),
})
const NewMessage = z
  .strictObject({ text: z.string(), model: text.optional(), files: z.array(text).max(MAX_ATTACHMENTS).default([]) })
  .refine(({ text, files }) => /\S/.test(text) || files.length > 0, { path: ['text'], error: 'must not be empty' })
const NewSession = NewMessage.safeExtend({ preset: text.optional() })
const NewCommand = z.strictObject({ name: text, argument: z.string().optional() })
const NewAnswer = z.discriminatedUnion('choice', [
  z.strictObject({ questionId: text, choice: z.enum(['session', 'always']), wider: z.boolean().optional() }),
  z.strictObject({ questionId: text, choice: z.literal('once'), wider: z.boolean().optional(), text: text.optional() }),
  z.strictObject({ questionId: text, choice: z.literal('no'), note: z.string().optional() }),
])
const QueueChange = z.discriminatedUnion('action', [
  z.strictObject({ action: z.literal('edit'), id: text, text }),
  z.strictObject({ action: z.literal('remove'), id: text }),
  z.strictObject({ action: z.literal('send') }),
])
const NewModel = z.strictObject({ model: text })
const NewTitle = z.strictObject({ title: text })
const OfTurn = z.strictObject({ turn })
const OfTurnOrAll = OfTurn.partial()
const Rewind = z.strictObject({ turn, what: z.enum(REWIND_SCOPES) })
const Named = z.object({ name: text })
const OfPath = z.object({ path: text })
const PathsQuery = z.object({ prefix: z.string().default(''), preset: text.optional() })
const FileQuery = z.strictObject({
  paths: z.array(text).max(MAX_ASKED_PATHS).default([]),
  written: z.strictObject({ from: z.number(), until: z.number() }).optional(),
})

/** Finding, starting and managing sessions. */
export function sessionRoutes({ agents, chats }: Runtime, uploads: Uploads): Routes {
  return {
    'GET /api/sessions': async ({ query }) => {
      const { limit, q, since, until } = validate(query, ListQuery)
      return {
        sessions: q || since || until ? await chats.search({ text: q, since, until, limit }) : chats.list(limit),
      }
    },
    'POST /api/sessions': async ({ request }) => {
      const { text, preset, model, files } = await readBody(request, NewSession)
      const choices = { preset: preset && agents.presetNamed(preset), model }
      const { id } = await uploads.spend(files, (attached) => chats.begin(text, choices, attached))
      return { id }
    },
    'POST /api/demo': async () => ({ id: (await chats.beginDemo()).id }),
    'POST /api/sessions/*/rename': async ({ name, request }) => {
      chats.rename(name, (await readBody(request, NewTitle)).title)
    },
    'POST /api/sessions/*/fork': async ({ name, request }) => ({
      id: chats.fork(name, (await readBody(request, OfTurnOrAll)).turn),
    }),
    'POST /api/sessions/*/delete': ({ name }) => chats.delete(name),
    'POST /api/sessions/*/release': ({ name }) => chats.find(name).release(),
  }
}

export function conversationRoutes({ chats }: Runtime, uploads: Uploads): Routes {
  return {
    'GET /api/sessions/*/events': ({ name, query, response }) => streamToResponse(chats, name, query, response),
    'POST /api/sessions/*/messages': async ({ name, request }) => {
      const { text, model, files } = await readBody(request, NewMessage)
      return { queued: await uploads.spend(files, (attached) => chats.find(name).enter(text, model, attached)) }
    },
    'POST /api/sessions/*/queue': async ({ name, request }) => {
      const change = await readBody(request, QueueChange)
      const chat = chats.find(name)
      if (change.action === 'edit') await chat.editQueued(change.id, change.text)
      else if (change.action === 'remove') await chat.removeQueued(change.id)
      else await chat.sendQueued()
    },
    'POST /api/sessions/*/answers': async ({ name, request }) => {
      const { questionId, ...answer } = await readBody(request, NewAnswer)
      chats.find(name).questions.answer(questionId, answer)
    },
    'POST /api/sessions/*/stop': ({ name }) => chats.find(name).stop(),
    'POST /api/sessions/*/retry': ({ name }) => chats.find(name).retry(),
    'POST /api/sessions/*/model': async ({ name, request }) => {
      const { model } = await readBody(request, NewModel)
      await chats.find(name).chooseModel(model)
    },
    'GET /api/sessions/*/commands': async ({ name }) => ({ commands: await listCommands(chats.find(name)) }),
    'POST /api/sessions/*/commands': async ({ name, request }) => {
      const command = await readBody(request, NewCommand)
      const output = await chats.find(name).runCommand(command.name, command.argument)
      return { text: output?.text ?? '', moveTo: output?.moveTo }
    },
  }
}

/** Going back. A GET says what the POST would do to which files. */
export function historyRoutes({ chats }: Runtime): Routes {
  async function preview(way: 'undo' | 'redo' | 'rewind', { name, query }: Exchange) {
    const { turn } = validate(query, OfTurn)
    return { files: await chats.find(name).history.preview(way, turn) }
  }

  async function revert(way: 'undo' | 'redo', { name, request }: Exchange) {
    const { turn } = await readBody(request, OfTurn)
    return chats.find(name).history[way](turn)
  }

  return {
    'GET /api/sessions/*/diff': async ({ name, query }) => {
      const { turn } = validate(query, OfTurnOrAll)
      return { diff: await chats.find(name).history.diff(turn) }
    },
    'GET /api/sessions/*/undo': (exchange) => preview('undo', exchange),
    'GET /api/sessions/*/redo': (exchange) => preview('redo', exchange),
    'GET /api/sessions/*/rewind': (exchange) => preview('rewind', exchange),
    'POST /api/sessions/*/undo': (exchange) => revert('undo', exchange),
    'POST /api/sessions/*/redo': (exchange) => revert('redo', exchange),
    'POST /api/sessions/*/rewind': async ({ name, request }) => {
      const { turn, what } = await readBody(request, Rewind)
      return chats.find(name).history.rewind(turn, what)
    },
  }
}

export function fileRoutes(runtime: Runtime, uploads: Uploads): Routes {
  const { agents, chats } = runtime
  return {
    'POST /api/uploads': async ({ query, request }) => ({
      id: await uploads.add(validate(query, Named).name, request),
    }),
    'POST /api/uploads/*/delete': ({ name }) => uploads.remove(name),
    'GET /api/paths': async ({ query }) => {
      const { prefix, preset } = validate(query, PathsQuery)
      return { paths: await runtime.completePath(prefix, { preset }) }
    },
    'GET /api/sessions/*/paths': async ({ name, query }) => {
      const { prefix } = validate(query, PathsQuery)
      return { paths: await chats.find(name).completePath(prefix) }
    },
    'POST /api/sessions/*/files': async ({ name, request }) => {
      const wanted = await readBody(request, FileQuery)
      return { files: await offerFiles(chats.find(name), agents.cwd, wanted) }
    },
    'GET /api/sessions/*/preview': ({ name, query }) => {
      const { path } = validate(query, OfPath)
      return previewFile(chats.find(name), path, agents.home)
    },
    'GET /api/sessions/*/file': ({ name, query, response }) => {
      const { path } = validate(query, OfPath)
      return sendFile(chats.find(name), path, response)
    },
  }
}

async function listCommands(chat: Chat): Promise<CommandChoice[]> {
  return (await chat.commands()).map(({ name, description, argument }) => ({ name, description, argument }))
}
