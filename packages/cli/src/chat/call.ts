import { type Question, textOf } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import { parseDiff } from '@tackle/runtime/diff'
import { describeCall } from '../progress.ts'
import { truncate, widthOf, wrap } from './layout.ts'
import { counted, duration, inert, style } from './style.ts'
import { diffLines, drawable, linesOf, viewLines, viewSummary } from './views.ts'

const LIVE_LINES = 8
const DIFF_LINE_ROWS = 4
const KEPT_OUTPUT = 8000
/** How many lines of each kind of result stay on screen. */
const SHOWN_LINES = { diff: 40, gauges: 40, terminal: 6, error: 4, text: 3, matches: 0, code: 0 }

/** A tool call on screen: its one line, its output while it runs, and the card of its result. */
export class Call {
  /** The question about it that is already on screen. */
  shown: Question | undefined
  /** Its card leaves out a part of the result. */
  isCut = false
  private readonly event: EventOf<'call'>
  private output = ''
  private pausedAt: number | undefined
  private waitedMs = 0

  constructor(event: EventOf<'call'>) {
    this.event = event
  }

  addOutput(text: string): void {
    this.output = withOutput(this.output, text)
  }

  /** The time that it waits for the user is no part of the time shown. */
  pause(time: number): void {
    this.pausedAt = time
  }

  resume(time: number): void {
    this.waitedMs += time - (this.pausedAt ?? time)
    this.pausedAt = undefined
  }

  running(spinner: string, width: number): string[] {
    if (this.pausedAt !== undefined) return []
    const elapsed = Date.now() - this.event.time - this.waitedMs
    const heading = this.heading(spinner, elapsed < 1000 ? [] : [duration(elapsed)], width)
    return [heading, ...liveRows(this.output)]
  }

  /** `minLines` of every card are shown, where that is more than usual. */
  finished(result: EventOf<'result'>, width: number, minLines: number): string[] {
    const room = width - widthOf(inCard(''))
    const card = this.card(result, room)
    const { kind } = card
    const lines = kind === 'diff' ? card.lines.flatMap((line) => diffRows(line, room)) : card.lines
    const limit = Math.max(SHOWN_LINES[kind], minLines)
    const widest = kind === 'diff' ? DIFF_LINE_ROWS * (room - 2) : room
    const isLong = lines.length > (limit === 0 ? 0 : limit + 1)
    this.isCut = isLong || card.lines.some((line) => truncate(line, widest) !== line)

    const heading = this.ending(result, width)
    if (limit === 0) return [heading]
    const more = style.dim(`… ${counted(lines.length - limit, 'more line')} · Ctrl-O`)
    let shown = lines
    if (isLong) shown = kind === 'terminal' ? [more, ...lines.slice(-limit)] : [...lines.slice(0, limit), more]
    return [heading, ...shown.map((line) => truncate(inCard(line), width))]
  }

  /** The card with every line, each to its end. */
  whole(result: EventOf<'result'>, width: number): string[] {
    const { lines } = this.card(result, width - widthOf(inCard('')))
    const rows = lines.flatMap((line) => wrap(line, width, { first: inCard(''), exact: true }))
    return [this.ending(result, width), ...rows]
  }

  private ending(result: EventOf<'result'>, width: number): string {
    const { ok, durationMs, error } = result
    const view = drawable(result.view)
    const failed = !ok || (view?.kind === 'terminal' && Boolean(view.exitCode))
    const notes = [view && viewSummary(view), error && error.code !== 'failed' && error.code.replace('_', ' ')]
    return this.heading(failed ? style.red('✗') : style.green('✓'), [...notes, duration(durationMs)], width)
  }

  private card(result: EventOf<'result'>, width: number) {
    const { content, error } = result
    const view = drawable(result.view)
    const card = (kind: keyof typeof SHOWN_LINES, lines: string[]) => ({ kind, lines })
    const terminal = (output: string) => card('terminal', outputLines(output).map(style.dim))
    if (error?.code === 'cancelled') return terminal(this.output)
    if (error?.code === 'not_approved' && this.shown) return card('text', [])
    if (error) return card('error', wrap(inert(error.message.slice(0, KEPT_OUTPUT)).trim(), width))
    if (view?.kind === 'terminal') return terminal(view.output ?? textOf(content))
    if (view?.kind === 'diff') return card('diff', this.shown?.view?.kind === 'diff' ? [] : changedLines(view.diff))
    if (view) return card(view.kind, viewLines(view, inert, width))
    // The answer is on screen already.
    if (this.shown?.choices) return card('text', [])
    return card('text', linesOf(inert(textOf(content)).trimEnd()).map(style.dim))
  }

  private heading(mark: string, notes: (string | false | undefined)[], width: number): string {
    const { name, parentId } = this.event
    const start = `${parentId ? '  ' : ''}${mark} `
    const end = style.dim(notes.map((note) => (note ? ` · ${note}` : '')).join(''))
    const title = inert(describeCall(this.event)).replace(/^\S+/, () => style.bold(inert(name).replace(/\s.*/s, '')))
    return start + truncate(title, Math.max(10, width - widthOf(start + end))) + end
  }
}

/** The end of what has come so far, which is all that shows while it runs. */
export function withOutput(output: string, more: string): string {
  return (output + more).slice(-KEPT_OUTPUT)
}

export function liveRows(output: string): string[] {
  return outputLines(output).slice(-LIVE_LINES).map(style.dim).map(inCard)
}

export function inCard(line: string): string {
  return `  ${style.dim('│')} ${line}`
}

/** A lone file's name is in the call's line already. */
function changedLines(diff: string): string[] {
  const files = parseDiff(diff)
  return diffLines(files.length === 1 ? files.map((file) => ({ ...file, path: '' })) : files, inert)
}

/** A long line wraps, since the change may be at its end. */
function diffRows(line: string, width: number): string[] {
  return wrap(truncate(line, DIFF_LINE_ROWS * (width - 2)), width, { exact: true })
}

/** A progress bar redraws its line with carriage returns, of which only the last drawing counts. */
export function outputLines(output: string): string[] {
  return linesOf(output.trimEnd()).map((line) => inert(line.trimEnd().split('\r').at(-1) ?? ''))
}
