import type { ChatEvent } from '@tackle/runtime'

/** A reader that takes nothing for this long is cut off. It can come back for what it lacks. */
const STALLED_MS = 60_000
const BATCH_BYTES = 64 * 1024
/** A reader that is this far behind misses live output, which the call's result will bring anyway. */
const MAX_WAITING_PROGRESS = 4 * 1024 * 1024
const PIECE = /.{1,16384}/gsu

export interface Reader {
  /** Takes whole lines, and calls back once they have left this process. */
  write(lines: Buffer, onSent: () => void): void
  cut(): void
}

/** Readers that are at the same long line share it. */
const longLines = new WeakMap<ChatEvent, WeakRef<Buffer>>()

/** What one reader has yet to get. It waits as events, which all readers share, and not as bytes. */
export class Outbox {
  private readonly reader: Reader
  /** The next is the last of `due`. The rest of the backlog follows, and then `later` in order. */
  private due: ChatEvent[] = []
  private backlog: Generator<ChatEvent> | undefined
  private later: ChatEvent[] = []
  private waitingProgress = 0
  private isSending = false
  private stallTimer: NodeJS.Timeout | undefined

  constructor(reader: Reader) {
    this.reader = reader
  }

  /** Events read from a log are shared with nobody, so each is read only when its turn comes. Call it before `add`. */
  startWith(backlog: Generator<ChatEvent>): void {
    this.backlog = backlog
  }

  add(event: ChatEvent): void {
    if (event.type === 'progress') {
      if (this.waitingProgress > MAX_WAITING_PROGRESS) return
      this.waitingProgress += event.text.length
    }
    // A reader that joins late gets all of the reply so far as one delta.
    if (event.type === 'delta' && event.text.length > BATCH_BYTES) {
      for (const [text] of event.text.matchAll(PIECE)) this.later.push({ ...event, text })
    } else this.later.push(event)
    if (this.isSending) return
    this.isSending = true
    queueMicrotask(() => this.send())
  }

  /** The reader has gone. */
  close(): void {
    clearTimeout(this.stallTimer)
    this.backlog?.return(undefined)
    this.due = []
    this.later = []
  }

  private send(): void {
    clearTimeout(this.stallTimer)
    const batch = this.takeBatch()
    this.isSending = batch !== undefined
    if (!batch) return
    this.stallTimer = setTimeout(() => this.reader.cut(), STALLED_MS).unref()
    this.reader.write(batch, () => this.send())
  }

  private takeBatch(): Buffer | undefined {
    const lines: Buffer[] = []
    let size = 0
    for (let event = this.peek(); event && size < BATCH_BYTES; event = this.peek()) {
      const line = lineOf(event)
      // A long line goes alone, so that it is not copied.
      if (size > 0 && line.length > BATCH_BYTES) break
      if (event.type === 'progress') this.waitingProgress -= event.text.length
      this.due.pop()
      lines.push(line)
      size += line.length
    }
    return lines.length > 1 ? Buffer.concat(lines) : lines[0]
  }

  private peek(): ChatEvent | undefined {
    if (this.due.length > 0) return this.due.at(-1)
    try {
      const logged = this.backlog?.next()
      this.due = logged?.done === false ? [logged.value] : this.later.splice(0).reverse()
    } catch {
      // The log cannot be read. A reader that comes back is told why.
      this.close()
      this.reader.cut()
    }
    return this.due.at(-1)
  }
}

function lineOf(event: ChatEvent): Buffer {
  const line = longLines.get(event)?.deref() ?? Buffer.from(`${JSON.stringify(event)}\n`)
  if (line.length > BATCH_BYTES) longLines.set(event, new WeakRef(line))
  return line
}
