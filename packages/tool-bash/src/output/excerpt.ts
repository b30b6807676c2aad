import { formatBytes } from '@tackle/text'

const NEWLINE = 0x0a

export interface OutputBudget {
  bytes: number
  lines: number
}

/** The start and the end of a text of any length, in bounded memory. */
export class Excerpt {
  private readonly capacity: number
  private readonly onOverflow: (text: string) => void
  private head = ''
  /** Undefined while `head` is the whole text. */
  private tail: string | undefined
  private bytes = 0
  private newlines = 0

  /** `onOverflow` gets the whole text, in order, if it turns out not to fit; otherwise it is never called. */
  constructor(capacity: number, onOverflow: (text: string) => void = () => {}) {
    this.capacity = capacity
    this.onOverflow = onOverflow
  }

  get isEmpty(): boolean {
    return this.bytes === 0
  }

  add(text: string): void {
    this.bytes += Buffer.byteLength(text)
    this.newlines += countNewlines(text)
    if (this.tail === undefined) {
      this.head += text
      if (this.bytes > this.capacity) this.overflow()
      return
    }
    this.onOverflow(text)
    this.tail += text
    if (this.tail.length > 2 * this.capacity) this.tail = this.tail.slice(-this.capacity)
  }

  /** The text within `budget`. If it has to be cut, `whereIsTheRest` gives a sentence for the note at the cut. */
  render(budget: OutputBudget, whereIsTheRest: () => string): { text: string; truncated: boolean } {
    if (this.tail === undefined && this.bytes <= budget.bytes && this.newlines < budget.lines) {
      return { text: this.head, truncated: false }
    }
    const end = this.tail ?? this.overflow()
    const rest = whereIsTheRest()
    const note = (lines: number, bytes: number) => `[… ${lines} lines (${formatBytes(bytes)}) cut here. ${rest} …]`
    const noteBytes = Buffer.byteLength(note(Number.MAX_SAFE_INTEGER, 1023.5 * 1024)) + 2
    const half = { bytes: Math.max(0, (budget.bytes - noteBytes) >> 1), lines: (budget.lines - 4) >> 1 }
    const [head, tail] = [firstPart(Buffer.from(this.head), half), lastPart(Buffer.from(end), half)]
    const cut = note(this.newlines - countNewlines(head + tail), this.bytes - Buffer.byteLength(head + tail))
    return { text: `${head}${head.endsWith('\n') ? '' : '\n'}${cut}\n${tail}`, truncated: true }
  }

  private overflow(): string {
    this.onOverflow(this.head)
    this.tail = this.head
    return this.tail
  }
}

/** Whole lines, unless that would waste most of the budget. */
function firstPart(bytes: Buffer, budget: OutputBudget): string {
  let end = 0
  for (let line = 0; line < budget.lines; line++) {
    const next = bytes.indexOf(NEWLINE, end) + 1
    if (next === 0 || next > budget.bytes) {
      if (end < budget.bytes / 2) end = budget.bytes
      break
    }
    end = next
  }
  while (isContinuation(bytes[end])) end--
  return bytes.toString('utf8', 0, end)
}

function lastPart(bytes: Buffer, budget: OutputBudget): string {
  const earliest = Math.max(0, bytes.length - budget.bytes)
  let start = bytes.length
  for (let line = 0; line < budget.lines; line++) {
    const previous = start < 2 ? 0 : bytes.lastIndexOf(NEWLINE, start - 2) + 1
    if (previous <= earliest) {
      if (bytes.length - start < budget.bytes / 2) start = earliest
      break
    }
    start = previous
  }
  while (isContinuation(bytes[start])) start++
  return bytes.toString('utf8', start)
}

function isContinuation(byte: number | undefined): boolean {
  return byte !== undefined && (byte & 0xc0) === 0x80
}

function countNewlines(text: string): number {
  let count = 0
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++
  return count
}
