import type { SessionEvent } from '@tackle/host'

/** The call's result has all of its output, so the end is enough meanwhile. */
const MAX_PROGRESS_CHARACTERS = 32_000

/** What the live events of the running step add up to. The server keeps one to replay, and the page one to draw. */
export class LiveState {
  reasoning = ''
  text = ''
  retry: Extract<SessionEvent, { type: 'retry' }> | undefined
  /** The output so far of each running call. */
  readonly progress = new Map<string, string>()

  apply(event: SessionEvent): void {
    switch (event.type) {
      case 'delta':
        this[event.kind] += event.text
        this.retry = undefined
        break
      case 'retry':
        this.clearReply()
        this.retry = event
        break
      case 'step_start':
      case 'assistant':
        this.clearReply()
        break
      case 'progress':
        this.progress.set(event.id, ((this.progress.get(event.id) ?? '') + event.text).slice(-MAX_PROGRESS_CHARACTERS))
        break
      case 'result':
        this.progress.delete(event.id)
        break
      case 'turn_end':
        this.clearReply()
        this.progress.clear()
        break
    }
  }

  /** The events that bring a new state to this one. */
  *replay(): Generator<SessionEvent> {
    if (this.retry) yield this.retry
    for (const kind of ['reasoning', 'text'] as const) if (this[kind]) yield { type: 'delta', kind, text: this[kind] }
    for (const [id, text] of this.progress) yield { type: 'progress', id, text }
  }

  private clearReply(): void {
    this.reasoning = ''
    this.text = ''
    this.retry = undefined
  }
}
