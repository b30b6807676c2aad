import { noUsage } from '../messages.ts'
import type { Session } from '../session/session.ts'
import { startStopwatch } from './stopwatch.ts'

/** The text of a reply that has not ended, to be kept if it never does. */
export class PartialReply {
  private readonly session: Session
  private text: string
  private elapsed = startStopwatch()
  /** The next text is of another try, and replaces this. A try that brings none replaces nothing. */
  private isSuperseded = true
  private readonly unsubscribe: () => void

  /** A retry starts with the text that it is to replace. */
  constructor(session: Session, text = '') {
    this.session = session
    this.text = text
    this.unsubscribe = session.subscribe((event) => {
      if (event.type === 'step_start') this.elapsed = startStopwatch()
      if (event.type === 'step_start' || event.type === 'retry') this.isSuperseded = true
      if (event.type === 'assistant') this.text = ''
      if (event.type !== 'delta' || event.kind !== 'text') return
      this.text = this.isSuperseded ? event.text : this.text + event.text
      this.isSuperseded = false
    })
  }

  /** Call it as the turn ends. */
  finish(isCut: boolean): void {
    this.unsubscribe()
    const { session, text } = this
    const model = session.history.context?.model
    if (!isCut || !model || text.trim() === '') return
    session.announce({
      type: 'assistant',
      content: [{ type: 'text', text }],
      model,
      stopReason: 'stop',
      stopped: true,
      usage: noUsage(),
      durationMs: this.elapsed(),
    })
  }
}
