import { Writable } from 'node:stream'
import { isDeepStrictEqual } from 'node:util'
import ansi from 'ansi-escapes'
import { createLogUpdate } from 'log-update'
import { truncate, widthOf } from './layout.ts'
import { inert } from './style.ts'

const FRAME_MS = 25
const PASTE_MODE = { on: '\x1b[?2004h', off: '\x1b[?2004l' }
/** A terminal that knows these shows nothing of a frame until it is whole. */
const ATOMIC = { begin: '\x1b[?2026h', end: '\x1b[?2026l' }

/** The rows at the foot of the screen, which are redrawn, and the cursor's place in them. */
export interface Frame {
  rows: string[]
  cursor: { row: number; column: number }
}

export const NO_FRAME: Frame = { rows: [], cursor: { row: 0, column: 0 } }

/** The terminal: printed rows scroll away like any command's, and one frame stays under them. */
export class Screen {
  private readonly compose: () => Frame
  private readonly send = process.stdout.write.bind(process.stdout)
  /** What log-update has written, kept so that a frame leaves in one piece. */
  private patch = ''
  private readonly sink = Object.assign(
    new Writable({
      write: (chunk, _encoding, done) => {
        this.patch += chunk
        done()
      },
    }),
    { columns: Number.MAX_SAFE_INTEGER, rows: Number.MAX_SAFE_INTEGER },
  )
  private readonly update = createLogUpdate(this.sink, { showCursor: true })
  private printed = ''
  private shown = NO_FRAME
  private timer: NodeJS.Timeout | undefined
  private restoreStreams: (() => void)[] | undefined

  constructor(compose: () => Frame) {
    this.compose = compose
  }

  /** The last column stays empty, since terminals differ over where the cursor goes once it is filled. */
  get width(): number {
    return Math.max(2, (process.stdout.columns || 80) - 1)
  }

  get height(): number {
    return Math.max(1, (process.stdout.rows || 24) - 1)
  }

  open(): void {
    process.stdin.setRawMode(true)
    this.send(PASTE_MODE.on)
    this.restoreStreams = [process.stdout, process.stderr].map((stream) => this.capture(stream))
    process.stdout.on('resize', this.repaint)
    process.on('exit', this.close)
    this.refresh()
  }

  /** Leaves the terminal as it was found. It also runs when the process ends in any other way. */
  readonly close = (): void => {
    if (!this.restoreStreams) return
    for (const restore of this.restoreStreams) restore()
    this.restoreStreams = undefined
    process.stdout.off('resize', this.repaint)
    process.off('exit', this.close)
    this.paint(NO_FRAME)
    this.send(PASTE_MODE.off)
    process.stdin.setRawMode(false)
  }

  print(rows: string[]): void {
    this.printed += `${rows.join('\n')}\n`
    this.refresh()
  }

  bell(): void {
    this.control('\x07')
  }

  /** Sends a code that draws nothing. */
  control(code: string): void {
    this.send(code)
  }

  /** Asks for a new frame. However often it is called, few are drawn. */
  refresh(): void {
    if (this.restoreStreams) this.timer ??= setTimeout(() => this.paint(this.compose()), FRAME_MS)
  }

  /** Stops the job as Ctrl-Z would, which raw mode has turned into a plain key. */
  suspend(): void {
    if (process.platform === 'win32') return
    this.close()
    process.kill(0, 'SIGTSTP')
    this.open()
  }

  clear(): void {
    this.send(ansi.cursorTo(0, 0) + ansi.eraseDown)
    this.forget()
  }

  /** After a resize the terminal has wrapped the old frame anew, so its top is further up than it was. */
  private readonly repaint = (): void => {
    const { rows, cursor } = this.shown
    const columns = this.width + 1
    const above = rows.slice(0, cursor.row).reduce((sum, row) => sum + (Math.ceil(widthOf(row) / columns) || 1), 0)
    const wrapped = Math.floor(Math.max(0, cursor.column - 1) / columns)
    this.send(ansi.cursorMove(0, -above - wrapped) + ansi.cursorLeft + ansi.eraseDown)
    this.forget()
  }

  private forget(): void {
    this.update.clear()
    this.patch = ''
    this.shown = NO_FRAME
    this.refresh()
  }

  private paint(wanted: Frame): void {
    clearTimeout(this.timer)
    this.timer = undefined
    const [old, next] = [this.shown, this.fit(wanted)]
    if (!this.printed && isDeepStrictEqual(old, next)) return
    // log-update patches in place, which is right only while no row moves.
    if (this.printed || next.rows.length !== old.rows.length) this.update.clear()
    this.patch += this.printed
    if (next.rows.length > 0) this.update(`${next.rows.join('\n')}\n`)
    // It also works from the line under the frame, and the cursor rests at the input.
    const down = ansi.cursorMove(0, old.rows.length - old.cursor.row) + ansi.cursorLeft
    const up = ansi.cursorMove(next.cursor.column, next.cursor.row - next.rows.length)
    this.send(ATOMIC.begin + ansi.cursorHide + down + this.patch + ansi.cursorLeft + up + ansi.cursorShow + ATOMIC.end)
    this.shown = next
    this.patch = this.printed = ''
  }

  /** A row above the screen's top could not be redrawn. */
  private fit({ rows, cursor }: Frame): Frame {
    const top = Math.max(0, Math.min(rows.length - this.height, cursor.row))
    return {
      rows: rows.slice(top, top + this.height).map((row) => truncate(row, this.width)),
      cursor: { row: cursor.row - top, column: Math.min(cursor.column, this.width) },
    }
  }

  /** A plugin's console.log goes above the frame, not through it. */
  private capture(stream: NodeJS.WriteStream): () => void {
    const { write } = stream
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]) => {
      const text = inert(Buffer.from(chunk).toString())
      if (text) this.print([text.replace(/\n$/, '')])
      for (const done of rest) if (typeof done === 'function') process.nextTick(done)
      return true
    }
    return () => {
      stream.write = write
    }
  }
}
