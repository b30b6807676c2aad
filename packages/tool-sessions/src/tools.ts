import { type Agent, type Content, defineTool, type Tool, ToolError } from '@tackle/host'
import * as z from 'zod'
import { History, readHistory, renderHistory } from './history.ts'
import type { Limits } from './limits.ts'
import { Listing, listSessions, renderListing } from './list.ts'
import { renderStatus, Status, statusOf } from './status.ts'
import { Reply, send, spawn } from './subagents.ts'

const limit = z.int().min(1).default(20)
const message = z.string().regex(/\S/, 'must not be empty')

const reading = { readOnly: true, isConcurrencySafe: () => true }
// Each call of the other agent is checked and timed by itself.
const delegating = { access: () => ({}), isConcurrencySafe: () => true, timeoutMs: Infinity }

export function sessionTools(limits: Limits): Tool[] {
  return [
    defineTool({
      name: 'session_status',
      description: "This session's id, model, preset, token usage and context left.",
      parameters: {},
      ...reading,
      output: textOutput(Status, renderStatus),
      execute: (_args, exec) => statusOf(exec.agent),
    }),
    defineTool({
      name: 'sessions_list',
      description: "List this folder's sessions, newest first.",
      parameters: { limit },
      ...reading,
      output: textOutput(Listing, renderListing),
      execute: (args, exec) => listSessions(exec.agent, args.limit),
    }),
    defineTool({
      name: 'sessions_history',
      description: "Read a session's last messages, without tool results.",
      parameters: { id: z.string(), limit, before: z.int().min(1).optional().describe('To page back') },
      ...reading,
      output: textOutput(History, renderHistory),
      display: { title: ({ id }) => id },
      execute({ id, ...page }, exec) {
        const log = exec.agent.harness.sessions.peek(id)
        return readHistory(log.header.id, log.events(), { ...page, maxBytes: exec.maxResultBytes })
      },
    }),
    defineTool({
      name: 'sessions_send',
      description: 'Send a message to an idle session of this folder and get its answer.',
      parameters: { id: z.string(), message },
      ...delegating,
      output: textOutput(Reply, renderReply),
      display: { title: (args) => `${args.id}: ${firstLine(args.message)}` },
      execute: (args, exec) => send(exec, limits, args.id, args.message),
    }),
  ]
}

/** `agents` are those that it can start by name. The argument is released, so it stays when there are none. */
export function spawnTool(
  limits: Limits,
  agents: readonly { id: string; description?: string | undefined }[],
  whyForbidden: (caller: Agent, id: string) => string | undefined,
): Tool {
  const choices = agents.map(({ id, description }) => (description ? `${id} (${description})` : id)).join('; ')
  const agent = z
    .string()
    .min(1)
    .optional()
    .describe(choices ? `One of: ${choices}` : 'Leave out: none is defined.')
  return defineTool({
    name: 'sessions_spawn',
    description:
      'Give a task to a subagent and get its answer. It sees none of this conversation, so say all that it needs. ' +
      'Calls made together run in parallel.',
    parameters: { task: message, agent },
    argumentAliases: { task: ['prompt', 'message'], agent: ['subagent_type', 'agentId'] },
    ...delegating,
    output: textOutput(Reply, renderReply),
    display: { title: ({ task }) => firstLine(task) },
    execute({ task, agent: id }, exec) {
      const reason = id !== undefined && id !== exec.agent.id && whyForbidden(exec.agent, id)
      if (reason) throw new ToolError('denied', `The agent "${id}" may not be started: ${reason}.`)
      return spawn(exec, limits, task, id)
    },
  })
}

function textOutput<Value>(schema: z.ZodType<Value>, render: (value: Value) => string) {
  return { schema, render: (_args: unknown, value: Value): Content[] => [{ type: 'text', text: render(value) }] }
}

function renderReply({ id, answer }: Reply): string {
  return `${answer || '(The answer was empty.)'}${id ? `\n\n[session ${id}]` : ''}`
}

function firstLine(text: string): string {
  return text.trim().split('\n', 1).join('')
}
