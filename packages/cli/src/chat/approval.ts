import type { Answer, Question } from '@tackle/host'
import { isObject } from '@tackle/plumbing'
import { Editor } from './editor.ts'
import { drawBox } from './input.ts'
import type { Key } from './keyboard.ts'
import { wrap } from './layout.ts'
import { type KeyChoice, keyPrompt, type Prompt } from './prompt.ts'
import type { Frame } from './screen.ts'
import { revealed, style } from './style.ts'
import { drawable, viewLines } from './views.ts'

/** The question in full, for the scrollback. A wrapped row has a margin of its own, so none can pass for a line. */
export function questionRows(question: Question, width: number): string[] {
  const { text, call, sensitive } = question
  const view = drawable(question.view)
  const colour = sensitive ? style.red : style.yellow
  const margin = { first: colour('┃ '), rest: colour('┆ '), exact: true }
  const shown = view ? viewLines(view, revealed, width) : []
  const args = isObject(call?.args) ? Object.entries(call.args) : []
  // A diff says it all, but a command leaves out arguments such as its folder.
  const others = args.filter(([, value]) => !view || (view.kind === 'terminal' && value !== view.command))
  const details = others.map(([name, value]) => revealed(`${name}: ${JSON.stringify(value)}`))
  // The reason may end with the command, which is about to be shown better.
  const reason = view?.kind === 'terminal' ? `${text}\n`.replace(`: ${view.command}\n`, ':\n').slice(0, -1) : text
  return [
    ...wrap(style.bold(revealed(reason)), width - 2).map((row, index) => (index ? '  ' : colour('? ')) + row),
    ...(call && !text.includes(call.name) ? [margin.first + style.dim(revealed(call.name))] : []),
    ...[...shown, ...details].flatMap((line) => wrap(line, width, margin)),
  ]
}

/** A question that waits for its key. */
export class Approval implements Prompt {
  private readonly question: Question
  private readonly settle: (answer: Answer) => void
  private readonly keys: Prompt
  private note: Editor | undefined

  constructor(question: Question, settle: Approval['settle']) {
    this.question = question
    this.settle = settle
    this.keys = keyPrompt('Allow?', this.choices())
  }

  press(key: Key): boolean {
    if (!this.note) return this.keys.press(key)
    if (key.name === 'return') this.settle({ choice: 'no', note: this.note.text.trim() || undefined })
    else if (key.name === 'escape') this.note = undefined
    else this.note.press(key)
    return key.name !== 'ctrl+c'
  }

  draw(width: number, input: Frame): { above: string[]; frame: Frame } {
    if (!this.note) return this.keys.draw(width, input)
    const above = wrap(style.bold('Say why not, or what to do instead.'), width)
    return { above, frame: drawBox(this.note, width, { footer: style.dim('Enter sends · Esc goes back') }) }
  }

  private choices(): KeyChoice[] {
    const remembered = [
      { keys: 'sS', label: 'for this session', pick: () => this.settle({ choice: 'session' }) },
      // A capital, since a slip here would outlast the session.
      { keys: 'A', label: 'always', pick: () => this.settle({ choice: 'always' }) },
    ]
    const rules = this.question.widerRules?.map(revealed).join(', ')
    const wider = {
      keys: 'W',
      label: `always allow: ${rules}`,
      pick: () => this.settle({ choice: 'always', wider: true }),
    }
    const explain = () => {
      this.note = new Editor()
    }
    return [
      { keys: 'yY', label: 'yes', pick: () => this.settle({ choice: 'once' }) },
      ...(this.question.canRemember ? remembered : []),
      ...(this.question.canRemember && rules ? [wider] : []),
      { keys: 'nN', label: 'no', pick: () => this.settle({ choice: 'no' }) },
      { keys: 'tT', label: 'no, and tell why', pick: explain },
    ]
  }
}
