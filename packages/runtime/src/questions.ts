import type { Answer, Answerer, Question } from '@tackle/host'
import { Refusal } from './refusal.ts'

/** Who answers in the chats that the user opens. What a plugin opens has neither. */
export interface Audience {
  /** Gives approvals in the front end's place, as --yes does. */
  answer: Answerer | undefined
  /** The front end has a person at it, and draws questions that have choices. */
  hasUser: boolean
}

/** Keeps a chat's question until its front end answers. */
export class Questions {
  waiting: { id: string; question: Question; resolve(answer: Answer): void } | undefined
  private readonly audience: Audience
  private readonly onAsk: () => void

  constructor(audience: Audience, onAsk: () => void) {
    this.audience = audience
    this.onAsk = onAsk
  }

  readonly ask: Answerer = (question, context) => {
    const { answer, hasUser } = this.audience
    // --yes approves, but it cannot choose.
    const isForUser = question.choices !== undefined && hasUser
    if (answer && !isForUser) return answer(question, context)
    return new Promise((resolve) => {
      this.waiting = { id: context.id, question, resolve }
      this.onAsk()
    })
  }

  answer(id: string, answer: Answer): void {
    if (this.waiting?.id !== id) throw new Refusal('conflict', 'That question is no longer open.')
    requireOffered(answer, this.waiting.question)
    this.waiting.resolve(answer)
    this.waiting = undefined
  }

  /** For a question that has been settled in another way, as by a stop. */
  forget(id: string): void {
    if (this.waiting?.id === id) this.waiting = undefined
  }
}

function requireOffered(answer: Answer, { canRemember, widerRules, choices }: Question): void {
  if (answer.choice === 'no') return
  if (answer.choice !== 'once' && !canRemember) {
    throw new Refusal('invalid', 'This answer cannot be remembered. Choose "once" or "no".')
  }
  if (answer.wider && !widerRules) {
    throw new Refusal('invalid', 'This question offers no wider rule. Answer it without "wider".')
  }
  if (choices && !answer.text?.trim()) {
    throw new Refusal('invalid', 'This question needs an answer in words: one of its choices, or your own.')
  }
}
