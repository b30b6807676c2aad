import { type Answer, type Content, type Question, textOf } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import type { Block, ChatEvent, Output } from '@tackle/runtime'
import { attachmentOf, typedText } from '@tackle/runtime/attached-files'
import { parseDiff } from '@tackle/runtime/diff'
import { describeMark, markOf } from '@tackle/runtime/marks'
import { describeEvent } from '../progress.ts'
import { questionRows } from './approval.ts'
import { Call } from './call.ts'
import { choiceRows } from './choice.ts'
import { definitions, wrap } from './layout.ts'
import { MarkdownStream } from './markdown.ts'
import { inert, style } from './style.ts'
import { diffLines } from './views.ts'

/** About how many rows the choices and the input box take. */
const FRAME_ROWS = 6
const REASONING_ROWS = 3
const KEPT_REASONING = 2000
const KEPT_CUT_RESULTS = 50
const ANSWERS = { once: 'yes', session: 'yes, for this session', always: 'yes, always', no: 'no' }

/** Where finished rows go. */
interface Page {
  readonly width: number
  readonly height: number
  print(rows: string[]): void
}

/** Draws a session's events: what is finished is printed for good, and the rest is given by `live`. */
export class Transcript {
  /** The model's latest text, as it wrote it. */
  lastAnswer = ''
  /** What printed last. Rows of one group, such as a run of calls, have no blank line between them. */
  group: unknown
  private readonly page: Page
  private readonly resultLines: number
  private readonly calls = new Map<string, Call>()
  private answer: MarkdownStream | undefined
  private reasoning = ''
  private asking: Call | undefined
  private isInCommand = false
  /** The next status will say whether the turn has changed files. */
  private hasTurnEnded = false
  /** For each result that was cut and has not been expanded, a way to draw all of it. */
  private cutResults: ((width: number) => string[])[] = []

  constructor(page: Page, resultLines: number) {
    this.page = page
    this.resultLines = resultLines
  }

  get width(): number {
    return this.page.width
  }

  draw(event: ChatEvent): void {
    const mark = 'seq' in event ? markOf(event) : undefined
    // A command says by itself what it has done.
    if (mark && !this.isInCommand) this.aside(describeMark(mark))
    switch (event.type) {
      case 'user':
        this.message(event.content)
        break
      case 'command':
        this.isInCommand = true
        this.echo(event.text)
        break
      case 'output':
        this.isInCommand = false
        this.output(event)
        break
      case 'turn_start':
        this.isInCommand = this.hasTurnEnded = false
        if (event.retry) this.aside('Trying the last turn again.')
        break
      case 'delta':
        if (event.kind === 'text') this.stream(event.text)
        else this.reasoning = (this.reasoning + event.text).slice(-KEPT_REASONING)
        break
      case 'assistant':
        this.reply(event)
        break
      case 'call':
        this.calls.set(event.id, new Call(event))
        break
      case 'progress':
        this.calls.get(event.id)?.addOutput(event.text)
        break
      case 'result':
        this.result(event)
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
        this.endAnswer('(cut off; the next try replaces it)')
        this.warn(describeEvent(event, 0) ?? '')
        break
      case 'history':
        if (!this.isInCommand && !mark) this.note(describeEvent(event, 0) ?? '')
        break
      case 'warning':
        this.warn(event.text)
        break
      case 'turn_end':
        this.endTurn()
        this.hasTurnEnded = true
        if (event.outcome === 'cancelled') this.note('Cancelled.')
        if (event.error) this.fail(event.error)
    }
  }

  beginSession(banner: string[]): void {
    this.print(banner)
    this.lastAnswer = ''
    this.cutResults = []
    this.isInCommand = this.hasTurnEnded = false
  }

  /** A stored session's last turn may have been cut short. */
  endTurn(): void {
    this.endAnswer()
    this.calls.clear()
  }

  /** From the question itself and not its event, which has secrets blanked out and comes under --yes too. */
  question(question: Question): void {
    const { text, choices } = question
    const rows = choices ? choiceRows(text, choices, this.width) : questionRows(question, this.width)
    const hint = style.yellow(`That is ${rows.length} rows. Scroll up to read it all.`)
    this.print(rows.length > this.page.height - FRAME_ROWS ? [...rows, hint] : rows, 'question')
    if (this.asking) this.asking.shown = question
  }

  answered(answer: Answer): void {
    const detail = answer.choice === 'no' ? answer.note : answer.wider && 'the wider rule'
    const note = detail ? `: ${inert(detail)}` : ''
    const said = (answer.choice !== 'no' && answer.text) || ANSWERS[answer.choice]
    this.print(wrap(style.dim(`→ ${inert(said)}${note}`), this.width), 'question')
    this.group = 'calls'
  }

  /** After a turn that has changed files, says how to see that and how to take it back. */
  offerUndo(turn: number, undoable: number[]): void {
    const isDue = this.hasTurnEnded && undoable.includes(turn)
    this.hasTurnEnded = false
    if (isDue) this.aside(`Turn ${turn} changed files · /diff ${turn} · /undo ${turn}`)
  }

  keepCut(whole: (width: number) => string[]): void {
    this.cutResults = [...this.cutResults, whole].slice(-KEPT_CUT_RESULTS)
  }

  /** Prints all of the latest result that was cut, and next time of the one before it. */
  expand(): void {
    const whole = this.cutResults.pop()
    if (whole) this.print(whole(this.width))
    else this.aside('No other result was cut.')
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

  echo(text: string, group?: unknown): void {
    const rows = wrap(style.bold(inert(text)), this.width - 2)
    this.print(
      rows.map((row, index) => (index === 0 ? style.cyan('› ') : '  ') + row),
      group,
    )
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

  private aside(text: string, group?: unknown): void {
    this.print(wrap(style.dim(inert(text)), this.width), group)
  }

  /** An attached file shows by its name alone. */
  private message(content: Content[]): void {
    const group = Symbol()
    const parts = content.filter((part) => part.type === 'text')
    this.echo(typedText(content), group)
    for (const file of parts.map(attachmentOf)) if (file) this.aside(`  attached: ${file.name}`, group)
  }

  private reply({ content, stopped }: EventOf<'assistant'>): void {
    const text = textOf(content)
    if (!this.answer) this.stream(text)
    this.endAnswer(stopped && '(stopped)')
    if (text.trim()) this.lastAnswer = text.trim()
  }

  private result(event: EventOf<'result'>): void {
    const call = this.calls.get(event.id)
    if (!call) return
    this.calls.delete(event.id)
    this.print(call.finished(event, this.width, this.resultLines), 'calls')
    if (call.isCut) this.keepCut((width) => call.whole(event, width))
  }

  private output({ failed, text, blocks, diff }: Output): void {
    if (failed) this.fail(text)
    else for (const block of blocks) this.block(block)
    if (diff) this.print(diffLines(parseDiff(diff), inert).flatMap((line) => wrap(line, this.width, { exact: true })))
  }

  private marked(mark: string, text: string): void {
    this.print(wrap(inert(text), this.width - 2).map((row, index) => (index === 0 ? mark : '  ') + row))
  }

  private stream(text: string): void {
    this.answer ??= new MarkdownStream()
    this.print(this.answer.push(text, this.width), this.answer)
  }

  private endAnswer(remark?: string): void {
    this.print(this.answer?.end(this.width) ?? [], this.answer)
    if (remark && this.answer) this.aside(remark, this.answer)
    this.answer = undefined
    this.reasoning = ''
  }
}
