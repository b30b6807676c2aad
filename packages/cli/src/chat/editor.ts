import type { Key } from './keyboard.ts'
import { cellsOf, cellWidth, splitRows, widthOf } from './layout.ts'
import type { Frame } from './screen.ts'
import { inert } from './style.ts'

/** More than any one character takes, with all its joiners and marks. */
const LOOKAROUND = 32
const WORD = /[\p{L}\p{N}_]/u

/** Text being typed, with the keys of readline. */
export class Editor {
  text = ''
  cursor = 0
  private killed = ''
  /** The rows of each line as last laid out, so that a key costs little after a long paste. */
  private laidOut = { width: 0, lines: new Map<string, string[]>() }

  set(text: string, cursor = text.length): void {
    this.text = text
    this.cursor = cursor
  }

  /** Applies an editing key, and ignores any other. */
  press({ name, text }: Key): void {
    const { cursor } = this
    const before = cursor - (cellsOf(this.text.slice(Math.max(0, cursor - LOOKAROUND), cursor)).at(-1)?.length ?? 0)
    const after = cursor + (cellsOf(this.text.slice(cursor, cursor + LOOKAROUND))[0]?.length ?? 0)
    const is = (...names: string[]) => names.includes(name)

    if (is('text', 'paste')) this.insert(text)
    else if (is('enter', 'alt+return', 'alt+enter')) this.insert('\n')
    else if (is('ctrl+y')) this.insert(this.killed)
    else if (is('left', 'ctrl+b')) this.cursor = before
    else if (is('right', 'ctrl+f')) this.cursor = after
    else if (is('alt+left', 'ctrl+left', 'alt+b')) this.cursor = this.wordEdge(-1)
    else if (is('alt+right', 'ctrl+right', 'alt+f')) this.cursor = this.wordEdge(1)
    else if (is('home', 'ctrl+a')) this.cursor = this.lineStart()
    else if (is('end', 'ctrl+e')) this.cursor = this.lineEnd()
    else if (is('backspace')) this.cut(before, cursor)
    else if (is('delete', 'ctrl+d')) this.cut(cursor, after)
    else if (is('ctrl+w', 'alt+backspace')) this.killed = this.cut(this.wordEdge(-1), cursor)
    else if (is('alt+d', 'ctrl+delete')) this.killed = this.cut(cursor, this.wordEdge(1))
    else if (is('ctrl+u')) this.killed = this.cut(Math.min(this.lineStart(), before), cursor)
    else if (is('ctrl+k')) this.killed = this.cut(cursor, Math.max(this.lineEnd(), after))
  }

  /** Empties the editor. Ctrl-Y brings the text back. */
  discard(): void {
    this.killed = this.cut(0, this.text.length)
  }

  /** Turns a lone backslash before the cursor into a new line, for terminals with no other way to type one. */
  continueLine(): boolean {
    if (!/(^|\s)\\$/.test(this.text.slice(0, this.cursor))) return false
    this.cut(this.cursor - 1, this.cursor)
    this.insert('\n')
    return true
  }

  /** Moves a row up or down, unless there is none. */
  moveRow(step: 1 | -1, width: number): boolean {
    const { rows, row, column } = this.locate(width)
    const target = rows[row + step]
    if (!target) return false
    // The end of a wrapped row is the start of the next.
    const last = (rows[row + step + 1]?.start ?? Number.POSITIVE_INFINITY) - 1
    let used = 0
    this.cursor = target.start
    for (const cell of cellsOf(target.text)) {
      used += cellWidth(cell)
      if (used > column || this.cursor + cell.length > last) break
      this.cursor += cell.length
    }
    return true
  }

  /** At most `height` rows, which include the cursor's. */
  draw(width: number, height: number): Frame & { total: number } {
    const { rows, row, column } = this.locate(width)
    const top = Math.max(0, Math.min(row - Math.floor(height / 2), rows.length - height))
    const shown = rows.slice(top, top + height).map(({ text }) => inert(text))
    return { rows: shown, cursor: { row: row - top, column }, total: rows.length }
  }

  private locate(width: number) {
    const rows: { start: number; text: string }[] = []
    const known = this.laidOut.width === width ? this.laidOut.lines : undefined
    this.laidOut = { width, lines: new Map() }
    let start = 0
    for (const line of this.text.split('\n')) {
      const texts = known?.get(line) ?? splitRows(line, width - 1)
      this.laidOut.lines.set(line, texts)
      for (const text of texts) {
        rows.push({ start, text })
        start += text.length
      }
      start++
    }
    const row = rows.findLastIndex(({ start }) => start <= this.cursor)
    return { rows, row, column: widthOf(this.text.slice(rows[row]?.start, this.cursor)) }
  }

  private insert(text: string): void {
    this.text = this.text.slice(0, this.cursor) + text + this.text.slice(this.cursor)
    this.cursor += text.length
  }

  private cut(from: number, to: number): string {
    const removed = this.text.slice(from, to)
    this.text = this.text.slice(0, from) + this.text.slice(to)
    this.cursor = from
    return removed
  }

  private lineStart(): number {
    return this.text.slice(0, this.cursor).lastIndexOf('\n') + 1
  }

  private lineEnd(): number {
    return `${this.text}\n`.indexOf('\n', this.cursor)
  }

  private wordEdge(step: 1 | -1): number {
    const cells = step > 0 ? cellsOf(this.text.slice(this.cursor)) : cellsOf(this.text.slice(0, this.cursor)).reverse()
    const end = cells.findIndex((cell, index) => !WORD.test(cell) && WORD.test(cells[index - 1] ?? ''))
    return this.cursor + step * (end < 0 ? cells : cells.slice(0, end)).join('').length
  }
}
