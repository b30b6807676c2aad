import { type Answer, type Question, textOf } from '@tackle/host'
import type { Block, ChatEvent } from '@tackle/runtime'
import { describeEvent } from '../progress.ts'
import { questionRows } from './approval.ts'
import { Call } from './call.ts'
import { definitions, wrap } from './layout.ts'
import { MarkdownStream } from './markdown.ts'
import { inert, style } from './style.ts'

/** About how many rows the choices and the input box take. */
const FRAME_ROWS = 6
const REASONING_ROWS = 3
const KEPT_REASONING = 2000
const ANSWERS = { once: 'yes', session: 'yes, for this session', always: 'yes, always', no: 'no' }

/** Where finished rows go. */
interface Page {
  readonly width: number
  readonly height: number
  print(rows: string[]): void
}

/** Draws a session's events: what is finished is printed for good, and the rest is given by `live`. */
export class Transcript {
  private readonly page: Page
  private readonly resultLines: number
  private readonly calls = new Map<string, Call>()
  private answer: MarkdownStream | undefined
  private reasoning = ''
  private asking: Call | undefined
  private isInCommand = false
  /** Rows of one group, such as a run of calls, have no blank line between them. */
  private group: unknown

  constructor(page: Page, resultLines: number) {
    this.page = page
    this.resultLines = resultLines
  }

  get width(): number {
    return this.page.width
  }

  draw(event: ChatEvent): void {
    const { width } = this
    switch (event.type) {
      case 'user':
        this.echo(textOf(event.content))
        break
      case 'command':
        this.isInCommand = true
        this.echo(event.text)
        break
      case 'output':
        this.isInCommand = false
        if (event.failed) this.fail(event.text)
        else for (const block of event.blocks) this.block(block)
        break
      case 'turn_start':
        this.isInCommand = false
        break
      case 'delta':
        if (event.kind === 'text') this.stream(event.text)
        else this.reasoning = (this.reasoning + event.text).slice(-KEPT_REASONING)
        break
      case 'assistant':
        if (!this.answer) this.stream(textOf(event.content))
        this.endAnswer()
        break
      case 'call':
        this.calls.set(event.id, new Call(event))
        break
      case 'progress':
        this.calls.get(event.id)?.addOutput(event.text)
        break
      case 'result':
        this.print(this.calls.get(event.id)?.finished(event, width, this.resultLines) ?? [], 'calls')
        this.calls.delete(event.id)
        break
      case 'question':
        this.asking = this.calls.get(event.question.call?.id ?? '')
        this.asking?.pause(event.time)
        break
      case 'answer':
        this.asking?.resume(event.time)
        break
      case 'step_start':
        this.endAnswer()
        break
      case 'retry':
        this.endAnswer()
        this.warn(describeEvent(event, 0) ?? '')
        break
      case 'history':
        // A command that shortens the history says so itself.
        if (!this.isInCommand) this.note(describeEvent(event, 0) ?? '')
        break
      case 'warning':
        this.warn(event.text)
        break
      case 'turn_end':
        this.endTurn()
        if (event.outcome === 'cancelled') this.note('Cancelled.')
        if (event.error) this.fail(event.error)
    }
  }

  /** A stored session's last turn may have been cut short. */
  endTurn(): void {
    this.endAnswer()
    this.calls.clear()
  }

  /** From the question itself and not its event, which has secrets blanked out and comes under --yes too. */
  question(question: Question): void {
    const rows = questionRows(question, this.width)
    const hint = style.yellow(`That is ${rows.length} rows. Scroll up to read it all.`)
    this.print(rows.length > this.page.height - FRAME_ROWS ? [...rows, hint] : rows, 'question')
    if (this.asking) this.asking.shown = question
  }

  answered(answer: Answer): void {
    const detail = answer.choice === 'no' ? answer.note : answer.wider && 'the wider rule'
    const note = detail ? `: ${inert(detail)}` : ''
    this.print(wrap(style.dim(`→ ${ANSWERS[answer.choice]}${note}`), this.width), 'question')
    this.group = 'calls'
  }

  live(spinner: string): string[] {
    const { width } = this
    const thoughts = this.reasoning.trim() && wrap(inert(this.reasoning).replace(/\s+/g, ' '), width)
    const gap = (group: unknown, rows: string[]) => (rows.length > 0 && group !== this.group ? ['', ...rows] : rows)
    if (this.answer) return gap(this.answer, this.answer.preview(width))
    if (thoughts) return ['', ...thoughts.slice(-REASONING_ROWS).map((row) => style.dim(style.italic(row)))]
    const running = [...this.calls.values()].flatMap((call) => call.running(spinner, width))
    return gap('calls', running)
  }

  print(rows: string[], group: unknown = Symbol()): void {
    if (rows.length === 0) return
    this.page.print(group === this.group ? rows : ['', ...rows])
    this.group = group
  }

  echo(text: string): void {
    const rows = wrap(style.bold(inert(text)), this.width - 2)
    this.print(rows.map((row, index) => (index === 0 ? style.cyan('› ') : '  ') + row))
  }

  block(block: Block): void {
    if (typeof block === 'string') {
      this.note(block)
      return
    }
    const styled = block.map(([term, text]) => [style.cyan(inert(term)), inert(text).replaceAll('\n', ' ')] as const)
    this.print(definitions(styled, this.width))
  }

  note(text: string): void {
    this.print(wrap(inert(text), this.width))
  }

  warn(text: string): void {
    this.marked(style.yellow('! '), text)
  }

  fail(text: string): void {
    this.marked(style.red('✗ '), text)
  }

  private marked(mark: string, text: string): void {
    this.print(wrap(inert(text), this.width - 2).map((row, index) => (index === 0 ? mark : '  ') + row))
  }

  private stream(text: string): void {
    this.answer ??= new MarkdownStream()
    this.print(this.answer.push(text, this.width), this.answer)
  }

  private endAnswer(): void {
    this.print(this.answer?.end(this.width) ?? [], this.answer)
    this.answer = undefined
    this.reasoning = ''
  }
}
