// The routes of the views beside the chat: the Inspector, Tools, Jobs and model set-up.

import type { ServerResponse } from 'node:http'
import { ConfigError } from '@tackle/host'
import type { Runtime } from '@tackle/runtime'
import * as z from 'zod'
import { type Exchange, type Routes, readBody, validate } from './http.ts'
import { collectLogs } from './subagents.ts'
import { callTool, describeTools, type Subject } from './workbench.ts'

const text = z.string().regex(/\S/, 'must not be empty')
const trimmed = text.trim()

const ToolsQuery = z.object({ model: text.optional() })
const NewCall = z.strictObject({ tool: text, args: z.unknown().optional(), model: text.optional() })
const ServerChoice = z.strictObject({ provider: trimmed, baseUrl: trimmed.optional(), apiKey: trimmed.optional() })
const ModelChoice = ServerChoice.extend({ model: trimmed })

const setup = () => import('./setup.ts')

export function panelRoutes(runtime: Runtime): Routes {
  const { agents } = runtime

  function describe(subject: Subject, { query }: Exchange) {
    return describeTools(runtime, { ...subject, model: validate(query, ToolsQuery).model })
  }

  async function call(subject: Subject, { request, response }: Exchange) {
    const signal = untilClosed(response)
    const { model, ...wanted } = await readBody(request, NewCall)
    return callTool(runtime, { ...subject, model }, wanted, signal)
  }

  function readIfStored(id: string) {
    try {
      return agents.store.read(id).events
    } catch (error) {
      if (error instanceof ConfigError) return undefined
      throw error
    }
  }

  return {
    'GET /api/jobs': async () => (await import('./jobs.ts')).describeJobs(agents),
    'GET /api/presets/*': (exchange) => describe({ preset: exchange.name }, exchange),
    'POST /api/presets/*/calls': (exchange) => call({ preset: exchange.name }, exchange),
    'GET /api/sessions/*/tools': (exchange) => describe({ chat: exchange.name }, exchange),
    'POST /api/sessions/*/calls': (exchange) => call({ chat: exchange.name }, exchange),
    'GET /api/sessions/*/subagents': ({ name }) => ({ logs: collectLogs(runtime.chats.find(name).id, readIfStored) }),
    'GET /api/providers': async () => (await setup()).describeSetup(runtime),
    'POST /api/models': async ({ request, response }) => {
      const signal = untilClosed(response)
      const choice = await readBody(request, ServerChoice)
      return (await setup()).listServerModels(runtime, choice, signal)
    },
    'POST /api/setup': async ({ request, response }) => {
      const signal = untilClosed(response)
      const choice = await readBody(request, ModelChoice)
      return (await setup()).setUp(runtime, choice, signal)
    },
  }
}

function untilClosed(response: ServerResponse): AbortSignal {
  const left = new AbortController()
  response.on('close', () => left.abort())
  return left.signal
}
