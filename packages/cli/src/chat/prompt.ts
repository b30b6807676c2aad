import type { Key } from './keyboard.ts'
import { widthOf, wrap } from './layout.ts'
import type { Frame } from './screen.ts'
import { style } from './style.ts'

/** A key that comes sooner after a question was on its way before the question could be read. */
const REACTION_MS = 500
/** How long the keyboard has to rest before a key is an answer, and not more typing or a second press. */
const TYPING_PAUSE_MS = 1200

/** Something that waits for the user's answer, at the foot of the screen. */
export interface Prompt {
  /** Tells whether the key was the prompt's. Any other belongs to the message being typed. */
  press(key: Key): boolean
  /** `input` is the frame of the message being typed. */
  draw(width: number, input: Frame): { above: string[]; frame: Frame }
}

export interface KeyChoice {
  /** The first is shown. */
  keys: string
  label: string
  pick(): void
}

/** Keeps a prompt off the screen, and every key from it, until a key can only be meant for it. */
export class GuardedPrompt implements Prompt {
  private readonly prompt: Prompt
  private typedAt: number
  private askedAt: number | undefined
  private isDue = false
  private isShown = false

  /** `typedAt` is when the user last pressed a key, which may have answered the question before this one. */
  constructor(prompt: Prompt, typedAt = Number.NEGATIVE_INFINITY) {
    this.prompt = prompt
    this.typedAt = typedAt
  }

  press(key: Key): boolean {
    if (this.isShown && this.prompt.press(key)) return true
    this.hide()
    return false
  }

  /** Waits for the keyboard to rest again. */
  hide(): void {
    this.isDue = this.isShown = false
    this.typedAt = performance.now()
  }

  draw(width: number, input: Frame): { above: string[]; frame: Frame } {
    const now = performance.now()
    // On a busy machine the question reaches the screen well after it was asked.
    this.askedAt ??= now
    // One frame later, so that keys which piled up while the process was stalled are read first.
    this.isShown = this.isDue
    this.isDue = now >= Math.max(this.askedAt + REACTION_MS, this.typedAt + TYPING_PAUSE_MS)
    if (this.isShown) return this.prompt.draw(width, input)
    return { above: [this.typedAt > this.askedAt ? style.dim('Stop typing to answer…') : ''], frame: input }
  }
}

/** A question that one key answers. */
export function keyPrompt(title: string, choices: readonly KeyChoice[]): Prompt {
  return {
    press({ name, text }) {
      const choice = name === 'text' ? choices.find(({ keys }) => keys.includes(text)) : undefined
      choice?.pick()
      return choice !== undefined
    },
    draw(width, input) {
      const rows = [style.bold(title)]
      for (const { keys, label } of choices) {
        const choice = `${style.bold(style.cyan(`[${keys[0]}]`))} ${label}`
        const joined = `${rows.at(-1)}  ${choice}`
        if (widthOf(joined) > width) rows.push(choice)
        else rows[rows.length - 1] = joined
      }
      // A long rule must be read to its end.
      return { above: rows.flatMap((row) => wrap(row, width)), frame: input }
    },
  }
}
