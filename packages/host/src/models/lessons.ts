import { ModelError } from '../errors.ts'
import type { ModelReply, ModelRequest, Quirks, SendRequest } from './adapter.ts'

/** A rule of a server that shows only in its refusal, and how to keep to it. */
interface Lesson {
  refusal: RegExp
  /** Completes "the server ...". */
  finding: string
  /** Whether the user gets less than they asked for, and so is warned. */
  isLoss?: boolean
  /** Undefined when the refused request did not break this rule. */
  learn(refused: ModelRequest): Amendment | undefined
}

type Amendment = (request: ModelRequest) => ModelRequest

const MAX_LESSONS_PER_REQUEST = 6

const LESSONS: Lesson[] = [
  quirk('shortCallIds', /tool[ _]?call[ _]?ids?\b.*(must|should)|tool_calls\S*\.id\b/i, 'wants other call ids'),
  quirk(
    'replyAfterResults',
    /role \W*user\W* after role \W*tool|roles must alternate/i,
    'wants a reply after tool results',
  ),
  quirk('needsReasoning', /reasoning_content.*(missing|passed back)/i, 'wants reasoning on each reply'),
  quirk('hidesReasoning', /reasoning[. ]summar/i, 'gives no summary of the reasoning'),
  without('stream_options', /stream_options/),
  without('include', /encrypted content is not supported/i),
  { ...without('temperature', /unsupported (parameter|value)\W+temperature/i), isLoss: true },
  { ...without('top_p', /unsupported (parameter|value)\W+top_p/i), isLoss: true },
  {
    // Reasoning goes stale without a reset when a key in it is redacted or an image is dropped.
    refusal: /invalid\W+signature|thinking\W+blocks?.*(cannot be modified|bound)|encrypted.content/i,
    finding: 'refused its earlier reasoning',
    learn({ messages, resetAt }) {
      const last = messages.findLast(({ role }, index) => role === 'assistant' && index >= resetAt)
      if (!last) return undefined
      return (request) => {
        const afterLast = request.messages.indexOf(last) + 1
        return { ...request, resetAt: Math.max(request.resetAt, afterLast) }
      }
    },
  },
  {
    refusal: /tools with reasoning_effort are not supported/i,
    finding: 'cannot both reason and call tools on this API, so reasoning is off',
    isLoss: true,
    learn({ effort, provider }) {
      if (effort === 'off' || provider.body?.reasoning_effort !== undefined) return undefined
      return (request) => ({ ...request, effort: 'off' })
    },
  },
  {
    refusal: /^(?!.*tools with reasoning_effort).*(effort|thinking|\breasoning\b)/is,
    finding: 'does not take that effort, so it gets a lower one or none',
    isLoss: true,
    learn({ effort: refused }) {
      if (!refused) return undefined
      const effort = refused === 'max' || refused === 'xhigh' ? 'high' : undefined
      return (request) => (request.effort === refused ? { ...request, effort } : request)
    },
  },
]

/** Makes a request. When a refusal names a rule, keeps to that rule for the rest of the session. */
export async function withLessons(request: ModelRequest, send: SendRequest): Promise<ModelReply> {
  const { session, model } = request
  const known = session.state<Amendment[]>(`models/lessons/${model.label}`, () => [])
  const tried: { amend: Amendment; warning: string | undefined }[] = []
  for (;;) {
    const amendments = [...known, ...tried.map(({ amend }) => amend)]
    const amended = amendments.reduce((result, amend) => amend(result), request)
    try {
      const reply = await send(amended)
      // Only now is it certain that these rules were the cause.
      known.push(...tried.map(({ amend }) => amend))
      const warnings = new Set(tried.flatMap(({ warning }) => warning ?? []))
      for (const warning of warnings) request.warn(warning)
      return reply
    } catch (error) {
      const found = tried.length < MAX_LESSONS_PER_REQUEST && lessonIn(error, amended)
      if (!found) throw error
      const { finding, isLoss } = found.lesson
      tried.push({ amend: found.amend, warning: isLoss ? `${model.label} ${finding}.` : undefined })
      request.onRetry({ attempt: tried.length, delayMs: 0, reason: `the server ${finding}` })
    }
  }
}

function lessonIn(error: unknown, refused: ModelRequest) {
  if (!(error instanceof ModelError) || !['other', 'maybe_overflow'].includes(error.kind)) return undefined
  if (error.status === undefined || error.status === 401 || error.status === 403) return undefined
  // A model's name may well have a word such as "thinking".
  const said = error.message.replaceAll(/\S*-thinking\S*/gi, '')
  for (const lesson of LESSONS) {
    const amend = lesson.refusal.test(said) && lesson.learn(refused)
    if (amend) return { lesson, amend }
  }
  return undefined
}

function quirk(name: keyof Quirks, refusal: RegExp, finding: string): Lesson {
  const amend: Amendment = ({ provider, ...request }) => ({
    ...request,
    provider: { ...provider, quirks: { ...provider.quirks, [name]: true } },
  })
  return { refusal, finding, learn: ({ provider }) => (provider.quirks?.[name] ? undefined : amend) }
}

function without(field: string, refusal: RegExp): Lesson {
  const amend: Amendment = ({ provider, ...request }) => ({
    ...request,
    provider: { ...provider, body: { ...provider.body, [field]: null } },
  })
  const finding = `does not take "${field}", which is left out`
  return { refusal, finding, learn: ({ provider }) => (provider.body?.[field] === null ? undefined : amend) }
}
