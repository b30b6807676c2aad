import type { Answer } from '@tackle/host'
import type { Chat } from '@tackle/runtime'
import { Approval } from './approval.ts'
import { ChoicePrompt } from './choice.ts'
import type { Key } from './keyboard.ts'
import { GuardedPrompt, keyPrompt } from './prompt.ts'
import type { Screen } from './screen.ts'
import type { Transcript } from './transcript.ts'

/** The one question on screen: the chat's, or the terminal's own before it undoes or deletes. */
export class Questions {
  prompt: GuardedPrompt | undefined
  private readonly screen: Screen
  private readonly transcript: Transcript
  private questionId: string | undefined
  private decline: (() => void) | undefined
  private typedAt = Number.NEGATIVE_INFINITY

  constructor(screen: Screen, transcript: Transcript) {
    this.screen = screen
    this.transcript = transcript
  }

  /** Gets every key, and tells whether it was the question's. */
  press(key: Key): boolean {
    this.typedAt = performance.now()
    return this.prompt?.press(key) ?? false
  }

  /** Shows the question that the chat waits on, if that has changed. */
  follow(chat: Chat): void {
    const { waiting } = chat.questions
    // What was offered may no longer be so once something runs.
    if (chat.state !== 'idle') this.dismiss()
    if (waiting?.id === this.questionId) return
    this.questionId = waiting?.id
    this.prompt = undefined
    if (!waiting) return
    const { id, question } = waiting
    const settle = (answer: Answer) => {
      this.prompt = undefined
      this.transcript.answered(answer)
      chat.questions.answer(id, answer)
    }
    const prompt = question.choices ? new ChoicePrompt(question.choices, settle) : new Approval(question, settle)
    this.prompt = new GuardedPrompt(prompt, this.typedAt)
    this.transcript.question(question)
    this.screen.bell()
  }

  confirm(title: string): Promise<boolean> {
    this.dismiss()
    if (this.prompt) return Promise.resolve(false)
    return new Promise((resolve) => {
      const settle = (isYes: boolean) => {
        this.prompt = this.decline = undefined
        this.transcript.answered({ choice: isYes ? 'once' : 'no' })
        resolve(isYes)
      }
      this.decline = () => settle(false)
      const yes = { keys: 'yY', label: 'yes', pick: () => settle(true) }
      this.prompt = new GuardedPrompt(keyPrompt(title, [yes, { keys: 'nN', label: 'no', pick: this.decline }]))
    })
  }

  /** Says no to the terminal's own question. Tells whether there was one. */
  dismiss(): boolean {
    const { decline } = this
    decline?.()
    return decline !== undefined
  }
}
