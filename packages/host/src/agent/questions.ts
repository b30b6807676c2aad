import { randomUUID } from 'node:crypto'
import type { View } from '../tools/view.ts'
import type { Agent } from './agent.ts'

/** Something that the user has to say yes or no to, or to choose. */
export interface Question {
  text: string
  /** The call that waits for the answer. */
  call?: { id: string; name: string; args: unknown }
  /** The exact command or change. */
  view?: View | undefined
  /** It is about secrets or the agent's own limits. */
  sensitive?: boolean
  /** Whether `session` and `always` are on offer. */
  canRemember?: boolean
  /** Rules, such as `node --test *`, that can be remembered in place of the exact call. Show them as they are. */
  widerRules?: string[]
  /** Makes it a question to answer with `text`, one of these or any other. Ask it only if `agent.hasUser`. */
  choices?: string[]
}

/** The user's answer. `wider` remembers the question's `widerRules`. A `note` goes to the model. */
export type Answer =
  | { choice: 'once' | 'session' | 'always'; wider?: boolean | undefined; text?: string | undefined }
  | { choice: 'no'; note?: string | undefined }

/** A front end's way of asking. It gets one question at a time; `id` is that of the `question` event. */
export type Answerer = (question: Question, context: { id: string; signal: AbortSignal }) => Answer | Promise<Answer>

const NOBODY: Answer = { choice: 'no', note: 'Nobody is there to approve it.' }
const CANCELLED: Answer = { choice: 'no', note: 'The turn was cancelled.' }

/** Puts the questions of an agent and its subagents to the one user, in turn. */
export class Questions {
  readonly hasUser: boolean
  private readonly answerer: Answerer | undefined
  private last: Promise<unknown> = Promise.resolve()

  constructor(answerer: Answerer | undefined, hasUser = false) {
    this.hasUser = hasUser && answerer !== undefined
    this.answerer = answerer
  }

  /** `lineage` is the asking agent and its ancestors, whose timeouts all wait. The last one's session shows the question. */
  async ask(question: Question, lineage: readonly Agent[], signal: AbortSignal): Promise<Answer> {
    const resumes = lineage.map((agent) => agent.clock.pause())
    const answer = this.last.then(async () => {
      if (signal.aborted) return CANCELLED
      const id = randomUUID()
      const session = lineage.at(-1)?.session
      session?.append({ type: 'question', id, question })
      const answer = await this.consult(question, id, signal)
      session?.append({ type: 'answer', id, answer })
      return answer
    })
    this.last = answer.catch(() => {})
    try {
      return await untilAborted(answer, signal)
    } finally {
      for (const resume of resumes) resume()
    }
  }

  private async consult(question: Question, id: string, signal: AbortSignal): Promise<Answer> {
    if (!this.answerer) return NOBODY
    const answer = await untilAborted(Promise.resolve(this.answerer(question, { id, signal })), signal)
    // An embedding program may be plain JavaScript, and only a clear yes is a yes.
    return ['once', 'session', 'always', 'no'].includes(answer?.choice) ? answer : { choice: 'no' }
  }
}

function untilAborted(answer: Promise<Answer>, signal: AbortSignal): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const cancel = () => resolve(CANCELLED)
    if (signal.aborted) cancel()
    signal.addEventListener('abort', cancel)
    answer.then(resolve, reject).finally(() => signal.removeEventListener('abort', cancel))
  })
}
