import type { Answer, Question } from '@tackle/host'
import { isObject } from '@tackle/plumbing'
import { Editor } from './editor.ts'
import { drawBox } from './input.ts'
import type { Key } from './keyboard.ts'
import { widthOf, wrap } from './layout.ts'
import type { Frame } from './screen.ts'
import { revealed, style } from './style.ts'
import { drawable, viewLines } from './views.ts'

/** A key that comes sooner after the question was on its way before the question could be read. */
const REACTION_MS = 350
/** How long the keyboard has to rest before a letter is an answer, and not more of a message. */
const TYPING_PAUSE_MS = 1200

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
export class Approval {
  private readonly question: Question
  private readonly settle: (answer: Answer) => void
  private readyAt: number
  private note: Editor | undefined

  /** `typedAt` is when the user last typed in the input box. */
  constructor(question: Question, typedAt: number, settle: Approval['settle']) {
    this.question = question
    this.settle = settle
    this.readyAt = Math.max(performance.now() + REACTION_MS, typedAt + TYPING_PAUSE_MS)
  }

  /** Tells whether the key was the question's. Any other belongs to the message being typed. */
  press(key: Key): boolean {
    if (this.note) {
      if (key.name === 'return') this.settle({ choice: 'no', note: this.note.text.trim() || undefined })
      else if (key.name === 'escape') this.note = undefined
      else this.note.press(key)
      return key.name !== 'ctrl+c'
    }
    const isReady = performance.now() >= this.readyAt
    const choice = key.name === 'text' && isReady && this.choices().find(({ keys }) => keys.includes(key.text))
    if (choice) choice.pick()
    else this.readyAt = performance.now() + TYPING_PAUSE_MS
    return Boolean(choice)
  }

  /** `input` is the frame of the message being typed. */
  draw(width: number, input: Frame): { above: string[]; frame: Frame } {
    if (this.note) {
      const above = wrap(style.bold('Say why not, or what to do instead.'), width)
      return { above, frame: drawBox(this.note, width, style.dim('Enter sends · Esc goes back')) }
    }
    const wait = this.readyAt - performance.now()
    if (wait > 0) return { above: [wait > REACTION_MS ? style.dim('Stop typing to answer…') : ''], frame: input }
    const above = [style.bold('Allow?')]
    for (const { keys, label } of this.choices()) {
      const choice = `${style.bold(style.cyan(`[${keys[0]}]`))} ${label}`
      const joined = `${above.at(-1)}  ${choice}`
      if (widthOf(joined) > width) above.push(choice)
      else above[above.length - 1] = joined
    }
    // A long rule must be read to its end.
    return { above: above.flatMap((row) => wrap(row, width)), frame: input }
  }

  private choices(): { keys: string; label: string; pick(): void }[] {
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
