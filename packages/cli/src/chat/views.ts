import type { View } from '@tackle/host'
import { type DiffLine, type FileDiff, parseDiff } from '@tackle/runtime/diff'
import { definitions } from './layout.ts'
import { counted, inert, style } from './style.ts'

const GAUGE_CELLS = 12
const ANY_WIDTH = 80

/** `inert`, or `revealed` for an approval. */
type Show = (text: string) => string

/** The view, unless it is of a kind that is not known here, or malformed: an untyped plugin can give anything. */
export function drawable(view: View | undefined): View | undefined {
  try {
    return view && viewLines(view, inert, ANY_WIDTH) && view
  } catch {
    return undefined
  }
}

/** The whole of a view, as styled lines of any length. */
export function viewLines(view: View, show: Show, width: number): string[] {
  switch (view.kind) {
    case 'diff':
      return diffLines(parseDiff(view.diff), show)
    case 'terminal':
      return linesOf(view.command).map((line) => style.bold(show(line)))
    case 'code':
      return linesOf(view.text).map(show)
    case 'matches':
      return view.files.flatMap(({ path, lines }) => [
        style.bold(show(path)),
        ...lines.map(({ line, text }) => `${style.dim(String(line).padStart(5))} ${show(text)}`),
      ])
    case 'gauges': {
      const gauges = view.gauges.map((g) => [show(g.label), `${gauge(g.percent)} ${show(g.detail)}`] as const)
      const facts = view.facts.map(({ label, value }) => [show(label), show(value)] as const)
      return definitions([...facts, ...gauges], width)
    }
  }
}

/** A few words for the end of a call's line. */
export function viewSummary(view: View): string | undefined {
  switch (view.kind) {
    case 'diff': {
      const lines = parseDiff(view.diff).flatMap((file) => file.lines)
      const count = (wanted: DiffLine['kind']) => lines.filter(({ kind }) => kind === wanted).length
      return `+${count('added')} -${count('removed')}`
    }
    case 'terminal':
      return view.exitCode ? `exit ${view.exitCode}` : undefined
    case 'code':
      return counted(linesOf(view.text).length, 'line')
    case 'matches': {
      const lines = view.files.reduce((sum, file) => sum + file.lines.length, 0)
      return `${lines > 0 ? `${counted(lines, 'line')} in ` : ''}${counted(view.files.length, 'file')}`
    }
    default:
      return undefined
  }
}

export function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n')
}

const DIFF_STYLES = {
  added: (text: string) => style.green(`+${text}`),
  removed: (text: string) => style.red(`-${text}`),
  same: (text: string) => ` ${text}`,
  note: style.dim,
}

export function diffLines(files: FileDiff[], show: Show): string[] {
  return files.flatMap(({ path, lines }) => [
    ...(path ? [style.bold(show(path))] : []),
    ...lines.map(({ kind, text }) => DIFF_STYLES[kind](show(text))),
  ])
}

function gauge(percent: number): string {
  const filled = Math.round((Math.min(100, Math.max(0, percent || 0)) / 100) * GAUGE_CELLS)
  const bar = (percent >= 90 ? style.red : style.green)('█'.repeat(filled))
  return `${bar}${style.dim('░'.repeat(GAUGE_CELLS - filled))} ${`${Math.round(percent)}%`.padStart(4)}`
}
