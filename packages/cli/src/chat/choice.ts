import type { Answer } from '@tackle/host'
import { Editor } from './editor.ts'
import { drawBox } from './input.ts'
import type { Key } from './keyboard.ts'
import { wrap } from './layout.ts'
import type { Prompt } from './prompt.ts'
import { inert, style } from './style.ts'

/** The question and its numbered choices, for the scrollback. */
export function choiceRows(text: string, choices: readonly string[], width: number): string[] {
  const question = wrap(style.bold(inert(text)), width - 2)
  return [
    ...question.map((row, index) => (index ? '  ' : style.cyan('? ')) + row),
    ...choices.flatMap((choice, index) => {
      const first = `  ${index + 1}. `
      return wrap(inert(choice).replaceAll('\n', ' '), width, { first, rest: ' '.repeat(first.length) })
    }),
  ]
}

/** The model's question, answered in a box of its own: with the number of a choice, or in any words. */
export class ChoicePrompt implements Prompt {
  private readonly choices: readonly string[]
  private readonly settle: (answer: Answer) => void
  private readonly editor = new Editor()

  constructor(choices: readonly string[], settle: ChoicePrompt['settle']) {
    this.choices = choices
    this.settle = settle
  }

  /** Where the choices are numbers themselves, the one that is typed wins over the one in that place. */
  private get answer(): string {
    const typed = this.editor.text.trim()
    if (this.choices.includes(typed) || !/^\d+$/.test(typed)) return typed
    return this.choices[Number(typed) - 1] ?? typed
  }

  press(key: Key): boolean {
    if (key.name === 'ctrl+c') return false
    if (key.name === 'escape') this.settle({ choice: 'no' })
    else if (key.name === 'up' || key.name === 'down') this.move(key.name === 'up' ? -1 : 1)
    else if (key.name !== 'return') this.editor.press(key)
    else if (this.answer) this.settle({ choice: 'once', text: this.answer })
    return true
  }

  draw(width: number): ReturnType<Prompt['draw']> {
    const { answer, choices } = this
    const title = choices.length > 0 ? 'Answer with a number, or in your own words.' : 'Type your answer.'
    const meant = answer === this.editor.text.trim() ? '' : style.cyan(inert(answer).replaceAll('\n', ' '))
    const footer = style.dim('Enter answers · Esc skips · Ctrl-C cancels the turn')
    return { above: wrap(style.bold(title), width), frame: drawBox(this.editor, width, { header: meant, footer }) }
  }

  private move(step: 1 | -1): void {
    const { choices } = this
    const next = choices.at(Math.max(choices.indexOf(this.answer) + step, -1) % choices.length)
    if (next !== undefined) this.editor.set(next)
  }
}
