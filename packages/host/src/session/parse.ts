import { isObject, tryParseJson } from '@tackle/plumbing'
import * as z from 'zod'
import { ConfigError } from '../errors.ts'
import { FORMAT_VERSION, type LoggedEvent, type SessionHeader } from './events.ts'

let isEvent: ReturnType<typeof eventChecker> | undefined

/** Undefined for a damaged line. */
export function parseEvent(line: Buffer): LoggedEvent | undefined {
  isEvent ??= eventChecker()
  const value = tryParseJson(line.toString())
  return isEvent(value) ? value : undefined
}

export function parseHeader(line: string, file: string): SessionHeader {
  const value = tryParseJson(line.replace(/^\uFEFF/, ''))
  const where = `${file}:1`
  if (isObject(value) && typeof value.version === 'number' && value.version > FORMAT_VERSION) {
    const versions = `format ${value.version}, and this tackle reads up to ${FORMAT_VERSION}`
    throw new ConfigError(`the session is in ${versions}. Upgrade tackle to open it.`, { where })
  }
  if (isHeader(value)) return value
  throw new ConfigError("the session's header is damaged. Start a new session; this file is left as it is.", { where })
}

function isHeader(value: unknown): value is SessionHeader {
  if (!isObject(value) || value.type !== 'session' || typeof value.version !== 'number') return false
  return [value.id, value.cwd, value.createdAt].every((field) => typeof field === 'string')
}

/** Checks the fields that the host and the front ends rely on. An event of an unknown type passes, to be skipped. */
function eventChecker(): (value: unknown) => value is LoggedEvent {
  const text = z.object({ type: z.literal('text'), text: z.string() })
  const image = z.object({ type: z.literal('image'), mimeType: z.string(), data: z.string() })
  const reasoning = z.object({ type: z.literal('reasoning'), text: z.string() })
  const call = { id: z.string(), name: z.string() }
  const toolCall = z.object({ type: z.literal('tool_call'), ...call, arguments: z.string() })
  const content = z.array(z.discriminatedUnion('type', [text, image]))
  const reply = { content: z.array(z.discriminatedUnion('type', [text, reasoning, toolCall])), model: z.string() }
  const usage = z.object({ input: z.number(), output: z.number(), cached: z.number() })
  const message = z.discriminatedUnion('role', [
    z.object({ role: z.literal('user'), content }),
    z.object({ role: z.literal('assistant'), ...reply }),
    z.object({ role: z.literal('tool'), ...call, content, isError: z.boolean() }),
  ])
  const bodies: Record<string, z.ZodType | undefined> = {
    settings: z.object({
      preset: z.string(),
      policy: z.string().optional(),
      agent: z.string().optional(),
      confine: z.boolean().optional(),
      files: z.record(z.string(), z.string()),
    }),
    context: z.object({ model: z.string(), system: z.string(), tools: z.array(z.object({ name: z.string() })) }),
    user: z.object({ content }),
    notice: z.object({ text: z.string() }),
    warning: z.object({ text: z.string() }),
    assistant: z.object({ ...reply, usage }),
    call: z.object(call),
    result: z.object({ ...call, ok: z.boolean(), content }),
    history: z.object({ messages: z.array(message) }),
    plan: z.object({ active: z.boolean() }),
    turn_end: z.object({ outcome: z.string(), usage }),
  }
  return (value): value is LoggedEvent => {
    if (!isObject(value) || typeof value.type !== 'string' || typeof value.seq !== 'number') return false
    return !Object.hasOwn(bodies, value.type) || bodies[value.type]?.safeParse(value).success === true
  }
}
