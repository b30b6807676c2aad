import type { FoundFile } from '@tackle/workspace'
import type { Hit } from './engines/engine.ts'
import type { Piece } from './pieces.ts'
import { type Arguments, DEFAULT_HEAD_LIMIT, type Line, type MatchedFile } from './schema.ts'

/** Half of what the host lets through, since a divider may follow each. */
const MAX_ROWS = 4900
/** A line number, its marks and a divider. */
const ROW_OVERHEAD_BYTES = 16
const WINDOW = { length: 400, lead: 100 }

/** Where a page stands in the file that is being read. */
interface Cursor {
  file: FoundFile
  entry?: MatchedFile
  /** The last line that matched, and the last one that is shown or belongs to an earlier page. */
  lastHit: number
  lastDone: number
  /** The last line of the context that is still to be shown. */
  contextUntil: number
  /** This piece and the one before, into which context may reach. */
  pieces: { piece: Piece; lines?: string[] }[]
}

/** Keeps one page of the hits that it is given in order: lines in content mode, else files. */
export class Page {
  readonly files: MatchedFile[] = []
  readonly total = { files: 0, lines: 0 }
  nextOffset: number | undefined
  isContextCut = false
  private readonly args: Arguments
  private roomBytes: number
  private roomRows = MAX_ROWS
  private results = 0
  private cursor: Cursor | undefined

  constructor(args: Arguments, maxBytes: number) {
    this.args = args
    this.roomBytes = maxBytes
  }

  /** Whether more hits could change the page. Counting goes on to the end, for the total. */
  get isOpen(): boolean {
    return this.nextOffset === undefined || this.args.output_mode === 'count'
  }

  needsMoreOf(file: FoundFile): boolean {
    return !(this.args.output_mode === 'files' && this.cursor?.file === file && this.cursor.lastHit > 0)
  }

  add(piece: Piece, hits: Hit[]): void {
    const { output_mode: mode = 'content', multiline } = this.args
    if (this.cursor?.file !== piece.file) {
      this.cursor = { file: piece.file, lastHit: 0, lastDone: 0, contextUntil: 0, pieces: [] }
    }
    const cursor = this.cursor
    cursor.pieces = [{ piece }, ...cursor.pieces.slice(0, 1)]

    for (const hit of hits) {
      const line = piece.firstLine + hit.line
      // A line too long for one piece comes more than once.
      if (line === cursor.lastHit) continue
      const isFirst = cursor.lastHit === 0
      // Where matches span lines, ripgrep knows the column only for the first line of a run.
      const column = multiline && !isFirst && line === cursor.lastHit + 1 ? 0 : hit.column
      cursor.lastHit = line
      this.total.lines++
      if (isFirst) this.total.files++

      if (mode === 'content') this.addLine(cursor, line, column)
      else if (isFirst && this.takesNext() && this.spendOrEnd(cursor, [{ text: '' }])) this.entryOf(cursor)
      if (mode === 'count' && cursor.entry) cursor.entry.count = (cursor.entry.count ?? 0) + 1
      if (!this.isOpen) break
    }
    if (this.isOpen) this.addContextAfter(cursor, piece.firstLine + piece.lineCount - 1)
    if (cursor.entry && piece.encoding && piece.encoding !== 'utf-8') cursor.entry.encoding = piece.encoding
  }

  private addLine(cursor: Cursor, line: number, column: number): void {
    const { context = 0, before = context, after = context } = this.args
    this.addContextAfter(cursor, line - 1)
    if (this.takesNext()) {
      const first = Math.max(cursor.lastDone + 1, line - Math.min(before, MAX_ROWS))
      const rows = [
        ...contextRows(cursor, first, line - 1),
        { line, text: excerpt(textAt(cursor, line) ?? '', column) },
      ]
      // The first match of a page is always shown, with as much of its context as fits.
      for (let over = this.cost(cursor, rows) - this.roomBytes / 2; this.files.length === 0 && over > 0; ) {
        if (rows.length === 1) break
        over -= this.cost(cursor, rows.splice(0, 1))
        this.isContextCut = true
      }
      if (!this.spendOrEnd(cursor, rows)) return
      this.linesOf(cursor).push(...rows)
      cursor.contextUntil = line + after
    }
    cursor.lastDone = line
  }

  private addContextAfter(cursor: Cursor, limit: number): void {
    const last = Math.min(limit, cursor.contextUntil, cursor.lastDone + MAX_ROWS)
    for (const row of contextRows(cursor, cursor.lastDone + 1, last)) {
      if (!this.spend(cursor, [row])) {
        this.isContextCut = true
        return
      }
      this.linesOf(cursor).push(row)
      cursor.lastDone = row.line
    }
  }

  /** Counts a result, and says whether it falls on this page. */
  private takesNext(): boolean {
    const { offset = 0, head_limit: limit = DEFAULT_HEAD_LIMIT } = this.args
    const index = this.results++
    if (limit > 0 && index === offset + limit) this.nextOffset ??= index
    return index >= offset && this.nextOffset === undefined
  }

  /** Makes room for the result that was just counted, or leaves it to the next page. */
  private spendOrEnd(cursor: Cursor, rows: { text: string }[]): boolean {
    if (this.spend(cursor, rows) || this.files.length === 0) return true
    this.nextOffset = this.results - 1
    return false
  }

  /** Once something has not fitted, nothing does. */
  private spend(cursor: Cursor, rows: { text: string }[]): boolean {
    this.roomBytes -= this.cost(cursor, rows)
    this.roomRows -= rows.length
    return this.roomBytes >= 0 && this.roomRows >= 0
  }

  private cost({ file }: Cursor, rows: { text: string }[]): number {
    return rows.reduce((sum, { text }) => sum + Buffer.byteLength(file.shown + text) + ROW_OVERHEAD_BYTES, 0)
  }

  private entryOf(cursor: Cursor): MatchedFile {
    if (!cursor.entry) {
      cursor.entry = { path: cursor.file.shown }
      this.files.push(cursor.entry)
    }
    return cursor.entry
  }

  private linesOf(cursor: Cursor): Line[] {
    const entry = this.entryOf(cursor)
    entry.lines ??= []
    return entry.lines
  }
}

function contextRows(cursor: Cursor, first: number, last: number): Line[] {
  const rows: Line[] = []
  for (let line = first; line <= last; line++) {
    const text = textAt(cursor, line)
    if (text !== undefined) rows.push({ line, text: excerpt(text, 0), isContext: true })
  }
  return rows
}

function textAt(cursor: Cursor, line: number): string | undefined {
  const holder = cursor.pieces.find(({ piece }) => piece.firstLine <= line)
  if (!holder) return undefined
  holder.lines ??= holder.piece.text.split('\n')
  return holder.lines[line - holder.piece.firstLine]?.replace(/\r$/, '')
}

/** A line, or of a long one the part round a byte offset. Always a copy, since a slice would keep its whole piece alive. */
function excerpt(line: string, column: number): string {
  if (line.length <= WINDOW.length) return structuredClone(line)
  const match = Buffer.from(line.slice(0, column)).toString('utf8', 0, column).length
  const onCharacter = (at: number) => ((line.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at)
  const start = onCharacter(Math.max(0, Math.min(match - WINDOW.lead, line.length - WINDOW.length)))
  const end = onCharacter(start + WINDOW.length)
  const shown = `${start > 0 ? '…' : ''}${structuredClone(line.slice(start, end))}${end < line.length ? '…' : ''}`
  return `${shown} [cut: columns ${start + 1}-${end} of ${line.length}]`
}
