import { Editor } from './editor.ts'
import type { InputHistory } from './input-history.ts'
import type { Key } from './keyboard.ts'
import { pad, widthOf } from './layout.ts'
import type { Frame } from './screen.ts'
import { inert, style } from './style.ts'

const MAX_INPUT_ROWS = 10
const MENU_ROWS = 8
const MARGIN = 2

export interface Completion {
  /** The whole input, once this is chosen. */
  text: string
  label: string
  detail: string
  /** Enter takes it unless another is picked. */
  isDefault?: boolean
}

/** The input box: an editor, with history and a menu of completions. */
export class Input {
  readonly editor = new Editor()
  private readonly history: InputHistory
  private readonly complete: (text: string) => Completion[]
  private menu: Completion[] = []
  private selected = -1
  /** How far back the recalled entry is, and the text that it took the place of. */
  private recall = { depth: 0, draft: '' }

  constructor(history: InputHistory, complete: Input['complete']) {
    this.history = history
    this.complete = complete
  }

  /** Gives the text when the key enters it. */
  press(key: Key, width: number): string | undefined {
    const { editor } = this
    const before = editor.text
    if (key.name === 'return' && !editor.continueLine()) return this.enter()
    if (key.name === 'up' || key.name === 'ctrl+p') this.move(-1, width)
    else if (key.name === 'down' || key.name === 'ctrl+n') this.move(1, width)
    else if (key.name === 'tab') this.set(this.menu[Math.max(0, this.selected)]?.text ?? before)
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
    this.recall.depth = 0
    this.closeMenu()
  }

  /** Tells whether it was open. */
  closeMenu(): boolean {
    return this.menu.splice(0).length > 0
  }

  draw(width: number, footer: string): Frame {
    const { rows, cursor } = drawBox(this.editor, width, footer)
    return { rows: [...rows, ...this.drawMenu()], cursor }
  }

  private enter(): string | undefined {
    const text = (this.menu[this.selected]?.text ?? this.editor.text).trimEnd()
    this.recall.depth = 0
    this.set('')
    if (text) this.history.add(text)
    return text || undefined
  }

  private openMenu(): void {
    this.menu = this.complete(this.editor.text)
    this.selected = this.menu.findIndex(({ isDefault }) => isDefault)
  }

  private move(step: 1 | -1, width: number): void {
    const { menu, editor, recall } = this
    if (menu.length > 0) {
      this.selected = (Math.max(this.selected + step, -1) + menu.length) % menu.length
      return
    }
    const depth = recall.depth - step
    if (editor.moveRow(step, width - MARGIN) || depth < 0 || depth > this.history.entries.length) return
    if (recall.depth === 0) recall.draft = editor.text
    recall.depth = depth
    editor.set(depth === 0 ? recall.draft : (this.history.entries.at(-depth) ?? ''))
  }

  private drawMenu(): string[] {
    const top = Math.max(0, this.selected - MENU_ROWS + 1)
    const shown = this.menu.slice(top, top + MENU_ROWS)
    const column = Math.max(...shown.map(({ label }) => widthOf(label))) + 2
    const rows = shown.map(({ label, detail }, index) => {
      const [name, about] = [pad(label, column), detail].map((text) => inert(text).replaceAll('\n', ' '))
      return top + index === this.selected ? `${style.cyan(`▸ ${name}`)}${about}` : `  ${name}${style.dim(about)}`
    })
    const left = this.menu.length - top - shown.length
    return left > 0 ? [...rows, style.dim(`  … ${left} more`)] : rows
  }
}

/** An editor in half a box. A rule across the window would wrap when that narrows, and leave pieces behind. */
export function drawBox(editor: Editor, width: number, footer: string): Frame {
  const { rows, cursor, total } = editor.draw(width - MARGIN, MAX_INPUT_ROWS)
  return {
    rows: [
      `${style.cyan('╭─')} ${total > rows.length ? style.dim(`${total} rows`) : ''}`,
      ...rows.map((row) => pad(style.cyan('│'), MARGIN) + row),
      `${style.cyan('╰─')} ${footer}`,
    ],
    cursor: { row: cursor.row + 1, column: cursor.column + MARGIN },
  }
}
