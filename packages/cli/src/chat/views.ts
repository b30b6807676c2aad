import type { View } from '@tackle/host'
import { definitions } from './layout.ts'
import { counted, style } from './style.ts'

const GAUGE_CELLS = 12

/** `inert`, or `revealed` for an approval. */
type Show = (text: string) => string

/** The whole of a view, as styled lines of any length. */
export function viewLines(view: View, show: Show, width: number): string[] {
  switch (view.kind) {
    case 'diff':
      return parseDiff(view.diff).map(({ kind, text }) => DIFF_STYLES[kind](show(text)))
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
      const count = (wanted: DiffLine['kind']) => parseDiff(view.diff).filter(({ kind }) => kind === wanted).length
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

interface DiffLine {
  kind: keyof typeof DIFF_STYLES
  text: string
}

const DIFF_STYLES = { header: style.dim, added: style.green, removed: style.red, context: String }

/** Counts each hunk's lines, since a removed "-- comment" looks just like a header. */
function parseDiff(diff: string): DiffLine[] {
  let left = 0
  return linesOf(diff).map((text) => {
    const hunk = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(text)
    if (hunk) left = Number(hunk[1] ?? 1) + Number(hunk[2] ?? 1)
    if (!/^[-+ ]/.test(text) || (left <= 0 && /^(---|\+\+\+) /.test(text))) return { kind: 'header', text }
    left -= text.startsWith(' ') ? 2 : 1
    return { kind: text.startsWith('+') ? 'added' : text.startsWith('-') ? 'removed' : 'context', text }
  })
}

function gauge(percent: number): string {
  const filled = Math.round((Math.min(100, Math.max(0, percent || 0)) / 100) * GAUGE_CELLS)
  const bar = (percent >= 90 ? style.red : style.green)('█'.repeat(filled))
  return `${bar}${style.dim('░'.repeat(GAUGE_CELLS - filled))} ${`${Math.round(percent)}%`.padStart(4)}`
}
