import type { QueuedInput } from '@tackle/runtime'
import { Editor } from './editor.ts'
import type { InputHistory } from './input-history.ts'
import type { Key } from './keyboard.ts'
import { pad } from './layout.ts'
import { type Completion, Menu } from './menu.ts'
import type { Frame } from './screen.ts'
import { style } from './style.ts'

const MAX_INPUT_ROWS = 10
const MARGIN = 2

interface InputParts {
  history: InputHistory
  queue(): QueuedInput[]
  complete(text: string, cursor: number): Completion[] | Promise<Completion[]>
  /** Completions have come, some time after the key. */
  onChange(): void
}

export interface Entered {
  text: string
  /** The queued message that the text takes the place of. */
  queuedId?: string | undefined
}

/** The input box: an editor, with earlier and queued input to recall, and a menu of completions. */
export class Input {
  readonly editor = new Editor()
  private readonly parts: InputParts
  private menu = new Menu([])
  /** What Up and Down go through, ending with the draft that was being typed. */
  private recall: { entries: Entered[]; index: number } | undefined
  /** The draft that has made way for the words of a search. */
  private beforeSearch: string | undefined

  constructor(parts: InputParts) {
    this.parts = parts
  }

  get mode(): 'typing' | 'searching' | 'editingQueued' {
    if (this.beforeSearch !== undefined) return 'searching'
    return this.queuedId ? 'editingQueued' : 'typing'
  }

  private get queuedId(): string | undefined {
    return this.recall?.entries[this.recall.index]?.queuedId
  }

  /** Gives the text, which may be empty, when the key enters it. */
  press(key: Key, width: number): Entered | undefined {
    const { editor, menu } = this
    const before = editor.text
    const isSearching = this.mode === 'searching'
    if (isSearching && (key.name === 'return' || key.name === 'tab')) this.endSearch(menu.selected?.text)
    else if (key.name === 'return' && menu.selected?.isUnfinished) this.take(menu.selected)
    else if (key.name === 'return' && !editor.continueLine()) return this.enter()
    else if (key.name === 'ctrl+r') this.search()
    else if (key.name === 'up' || key.name === 'ctrl+p') this.move(-1, width)
    else if (key.name === 'down' || key.name === 'ctrl+n') this.move(1, width)
    else if (key.name === 'tab') this.take(menu.selected ?? menu.first)
    else {
      editor.press(key)
      if (editor.text !== before) this.openMenu()
    }
    return undefined
  }

  set(text: string): void {
    if (text !== this.editor.text) this.editor.set(text)
    this.openMenu()
  }

  discard(): void {
    this.editor.discard()
    this.recall = this.beforeSearch = undefined
    this.menu = new Menu([])
  }

  /** Leaves a search, a menu or a queued message. Tells whether there was one to leave. */
  escape(): boolean {
    if (this.mode === 'searching') this.endSearch(undefined)
    else if (this.menu.first) this.menu = new Menu([])
    else if (this.mode === 'editingQueued') this.returnToDraft()
    else return false
    return true
  }

  draw(width: number, labels: BoxLabels): Frame {
    const { rows, cursor } = drawBox(this.editor, width, labels)
    return { rows: [...rows, ...this.menu.draw()], cursor }
  }

  private enter(): Entered {
    const { queuedId } = this
    const text = (this.menu.selected?.text ?? this.editor.text).trimEnd()
    if (queuedId) this.returnToDraft()
    else this.set('')
    this.recall = undefined
    if (text) this.parts.history.add(text)
    return { text, queuedId }
  }

  private returnToDraft(): void {
    this.set(this.recall?.entries.at(-1)?.text ?? '')
    this.recall = undefined
  }

  private take(completion: Completion | undefined): void {
    if (!completion) return
    this.editor.set(completion.text, completion.cursor)
    this.openMenu()
  }

  private openMenu(): void {
    const { text, cursor } = this.editor
    const found = this.mode === 'searching' ? this.earlierWith(text) : this.parts.complete(text, cursor)
    const menu = new Menu(Array.isArray(found) ? found : [])
    this.menu = menu
    if (Array.isArray(found)) return
    const show = (completions: Completion[]) => {
      // A later key has opened or closed the menu since.
      if (this.menu !== menu) return
      this.menu = new Menu(completions)
      this.parts.onChange()
    }
    found.then(show, () => show([]))
  }

  private search(): void {
    if (this.mode === 'searching') {
      this.menu.move(1)
      return
    }
    this.beforeSearch = this.editor.text
    this.set('')
  }

  private endSearch(found: string | undefined): void {
    this.editor.set(found ?? this.beforeSearch ?? '')
    this.beforeSearch = undefined
    this.menu = new Menu([])
  }

  /** Newest first. */
  private earlierWith(query: string): Completion[] {
    const words = query.toLowerCase().split(/\s+/)
    return this.parts.history.entries
      .filter((entry) => words.every((word) => entry.toLowerCase().includes(word)))
      .reverse()
      .map((text) => ({ text, label: text, detail: '', isDefault: true }))
  }

  private move(step: 1 | -1, width: number): void {
    const { menu, editor } = this
    if (menu.first || this.mode === 'searching') {
      menu.move(step)
      return
    }
    if (editor.moveRow(step, width - MARGIN)) return
    const { entries, index } = this.recall ?? this.beginRecall()
    const entry = entries[index + step]
    if (!entry) return
    editor.set(entry.text)
    this.menu = new Menu([])
    this.recall = entry === entries.at(-1) ? undefined : { entries, index: index + step }
  }

  private beginRecall(): { entries: Entered[]; index: number } {
    const queued = this.parts.queue().map(({ id, text }) => ({ text, queuedId: id }))
    const earlier = this.parts.history.entries.filter((entry) => !queued.some(({ text }) => text === entry))
    const entries = [...earlier.map((text) => ({ text })), ...queued, { text: this.editor.text }]
    return { entries, index: entries.length - 1 }
  }
}

interface BoxLabels {
  header?: string
  footer: string
}

/** An editor in half a box. A rule across the window would wrap when that narrows, and leave pieces behind. */
export function drawBox(editor: Editor, width: number, { header, footer }: BoxLabels): Frame {
  const { rows, cursor, total } = editor.draw(width - MARGIN, MAX_INPUT_ROWS)
  const labels = [total > rows.length && style.dim(`${total} rows`), header].filter(Boolean)
  return {
    rows: [
      `${style.cyan('╭─')} ${labels.join(style.dim(' · '))}`,
      ...rows.map((row) => pad(style.cyan('│'), MARGIN) + row),
      `${style.cyan('╰─')} ${footer}`,
    ],
    cursor: { row: cursor.row + 1, column: cursor.column + MARGIN },
  }
}
