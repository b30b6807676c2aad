import type { ModelRequest } from '../models/adapter.ts'
import { THINK_CLOSE, THINK_OPEN } from './thinking.ts'

const LONGEST_TAG = 24
/** White space, an opening fence or a bracket: what follows decides whether the reply may be the JSON of a call. */
const UNDECIDED = /^\s*(?:`{1,2}|(?:```(?:j|js|jso|json)?\s*)?\[?\s*)$/
const JSON_START = /^\s*(?:```(?:json)?\s*)?\[?\s*\{/
const MARKUP = /<(?:\w+:)?tool_(?:call|response|result)|<function[=_]|<invoke |<notice>|<\/think>|<[｜|]|\[TOOL_CALLS\]/

/** Sorts the text of a reply for display as it streams: thinking is reasoning, and what may be a call is held back. */
export class DeltaSorter {
  private readonly emit: ModelRequest['onDelta']
  private mode: 'start' | 'thinking' | 'text' | 'holding' = 'start'
  private pending = ''
  private shown = ''
  private hasThought = false

  constructor(emit: ModelRequest['onDelta']) {
    this.emit = emit
  }

  add(delta: string): void {
    this.pending += delta
    if (this.mode === 'start') this.begin()
    if (this.mode === 'thinking') this.think()
    else if (this.mode === 'text') this.speak()
  }

  /** Shows what was held back and has turned out to be part of `text`, the reply as it is stored. */
  finish(text: string): void {
    if (this.pending === '' || this.shown.trim() === text.trim()) return
    const rest = text.startsWith(this.shown) ? text.slice(this.shown.length) : `\n\n${text}`
    if (rest.trim() !== '') this.emit('text', rest)
  }

  private begin(): void {
    if (this.hasThought) this.pending = this.pending.trimStart()
    if (THINK_OPEN.test(this.pending)) {
      this.pending = this.pending.replace(THINK_OPEN, '')
      this.mode = 'thinking'
    } else if (JSON_START.test(this.pending)) this.mode = 'holding'
    else if (!UNDECIDED.test(this.pending) && safeLength(this.pending.trimStart()) > 0) this.mode = 'text'
  }

  private think(): void {
    const close = THINK_CLOSE.exec(this.pending)
    const thought = this.take(close?.index ?? safeLength(this.pending))
    if (thought) this.emit('reasoning', thought)
    if (!close) return
    this.take(close[0].length)
    this.hasThought = true
    this.mode = 'start'
    this.add('')
  }

  private speak(): void {
    const markup = MARKUP.exec(this.pending)
    const text = this.take(markup?.index ?? safeLength(this.pending))
    if (markup) this.mode = 'holding'
    this.shown += text
    if (text) this.emit('text', text)
  }

  private take(length: number): string {
    const taken = this.pending.slice(0, length)
    this.pending = this.pending.slice(length)
    return taken
  }
}

/** How much of the text cannot be the start of a tag that the next delta completes. */
function safeLength(text: string): number {
  const [partial = ''] = /<\/?[\w:]*$|\[[A-Z_]*$/.exec(text.slice(-LONGEST_TAG)) ?? []
  return text.length - partial.length
}
