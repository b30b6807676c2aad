import { randomInt } from 'node:crypto'
import type { Answer, Question } from '@tackle/host'

/** The code ties a reply to one question, so that a late or stray "yes" approves nothing. */
const REPLY = /^(?:(yes|y|是|同意)|no|n|否|不同意)[\s,:]*(\d{4})?$/i
const MAX_SHOWN_CHARACTERS = 3000

/** Reads a reply as a phone types it, or as it is copied from the question with its quotes. */
export function parseReply(text: string): { isYes: boolean; code: string | undefined } | undefined {
  const match = REPLY.exec(
    text
      .normalize('NFKC')
      .replace(/["“”.。!]/g, '')
      .trim(),
  )
  return match ? { isYes: match[1] !== undefined, code: match[2] } : undefined
}

/** Puts an agent's questions to a chat's owner. */
export class Approvals {
  private waiting: { code: string; settle(answer: Answer): void } | undefined
  private readonly say: (text: string) => Promise<unknown>
  private readonly timeoutMs: number

  constructor(say: (text: string) => Promise<unknown>, timeoutMs: number) {
    this.say = say
    this.timeoutMs = timeoutMs
  }

  get isWaiting(): boolean {
    return this.waiting !== undefined
  }

  async ask({ text, view }: Question, signal: AbortSignal): Promise<Answer> {
    const shown = [text, view?.kind === 'diff' ? view.diff : ''].filter(Boolean).join('\n\n')
    // Nobody can approve what they were not shown.
    if (shown.length > MAX_SHOWN_CHARACTERS) {
      return { choice: 'no', note: 'It is too long to approve in a chat. Do it in smaller steps.' }
    }
    const code = String(randomInt(1000, 10_000))
    let settle = (_answer: Answer) => {}
    const answer = new Promise<Answer>((resolve) => {
      settle = resolve
    })
    const giveUp = () => settle({ choice: 'no', note: "The chat's owner did not answer in time." })
    const timer = setTimeout(giveUp, this.timeoutMs)
    signal.addEventListener('abort', giveUp)
    this.waiting = { code, settle }
    try {
      await this.say(`${shown}\n\n${howToReply(code)}`)
      return await answer
    } catch {
      return { choice: 'no', note: 'The question could not be sent to the chat.' }
    } finally {
      this.waiting = undefined
      clearTimeout(timer)
      signal.removeEventListener('abort', giveUp)
    }
  }

  /** Takes the owner's reply. Gives what to tell them if it answers nothing. */
  answer(text: string): string | undefined {
    const { isYes, code } = parseReply(text) ?? {}
    if (this.waiting && code === undefined) return howToReply(this.waiting.code)
    if (!this.waiting || this.waiting.code !== code) return 'No question with that code is waiting.'
    this.waiting.settle({ choice: isYes ? 'once' : 'no' })
    return undefined
  }
}

function howToReply(code: string): string {
  return `Reply "yes ${code}" to allow it once, or "no ${code}".`
}
