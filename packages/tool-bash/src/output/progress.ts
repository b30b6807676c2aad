const INTERVAL_MS = 100
const MAX_UPDATE_LENGTH = 8192

/** Passes a running command's output to the front ends, a bounded amount at a time. */
export class Progress {
  private readonly emit: (text: string) => void
  private readonly unfinishedLine: () => string
  private queued = ''
  private hasSkipped = false
  /** What has been shown of the line that is still being written. */
  private shown = ''
  private timer: NodeJS.Timeout | undefined

  constructor(emit: (text: string) => void, unfinishedLine: () => string) {
    this.emit = emit
    this.unfinishedLine = unfinishedLine
  }

  add(text: string): void {
    this.queued += text
    if (this.queued.length > 2 * MAX_UPDATE_LENGTH) {
      this.queued = this.queued.slice(-MAX_UPDATE_LENGTH)
      this.hasSkipped = true
    }
    this.timer ??= setTimeout(() => this.flush(), INTERVAL_MS)
  }

  flush(): void {
    clearTimeout(this.timer)
    this.timer = undefined
    const unfinished = this.unfinishedLine()
    const text = this.queued + unfinished
    // A line that was redrawn cannot be taken back, so it starts anew.
    const update = text.startsWith(this.shown) ? text.slice(this.shown.length) : `\n${text}`
    const isCut = this.hasSkipped || update.length > MAX_UPDATE_LENGTH
    this.queued = ''
    this.hasSkipped = false
    this.shown = unfinished
    if (update) this.emit(isCut ? `\n[…]\n${update.slice(-MAX_UPDATE_LENGTH).toWellFormed()}` : update)
  }
}
