import { commonEnds } from './common-ends.ts'
import { countLines } from './line-ends.ts'

/** The lines from `start` up to `end` give way to `lines`. */
interface LineChange {
  start: number
  end: number
  lines: string[]
}

/** Comparing takes time by the square of the differences. Past this many, the whole stretch counts as changed. */
const MAX_DIFFERENCES = 2000
const CONTEXT_LINES = 3
/** Nobody reads a longer diff, and that of a large file would take twice the file's memory. */
const MAX_DIFF_LINES = 20_000
/** How far past its first change a file is compared. Each line costs many times its size in memory. */
const MAX_COMPARED_LINES = 200_000

/** Each line keeps its LF. */
export function splitLines(text: string, limit = Infinity): string[] {
  const lines: string[] = []
  for (let start = 0, end = 0; start < text.length && lines.length < limit; start = end) {
    end = text.indexOf('\n', start) + 1 || text.length
    lines.push(text.slice(start, end))
  }
  return lines
}

export async function changedLines(before: string[], after: string[]): Promise<LineChange[]> {
  const shorter = Math.min(before.length, after.length)
  let start = 0
  let tail = 0
  while (start < shorter && before[start] === after[start]) start++
  while (start + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  const removed = before.slice(start, before.length - tail)
  const added = after.slice(start, after.length - tail)
  if (removed.length + added.length === 0) return []
  const whole = [{ start, end: start + removed.length, lines: added }]
  if (removed.length * added.length <= 1) return whole

  const { diffArrays } = await import('diff/lib/diff/array.js')
  const parts = diffArrays(removed, added, { maxEditLength: MAX_DIFFERENCES })
  if (!parts) return removed.length === added.length ? lineByLine(removed, added, start) : whole
  const changes: LineChange[] = []
  let at = start
  for (const part of parts) {
    const end = part.added ? at : at + part.count
    const lines = part.added ? part.value : []
    const last = changes.at(-1)
    if (part.added && last?.end === at) last.lines = lines
    else if (part.removed && last?.end === at) last.end = end
    else if (part.added || part.removed) changes.push({ start: at, end, lines })
    at = end
  }
  return changes
}

function lineByLine(removed: string[], added: string[], first: number): LineChange[] {
  const changes: LineChange[] = []
  for (const [i, line] of added.entries()) {
    if (line === removed[i]) continue
    const last = changes.at(-1)
    if (last?.end === first + i) {
      last.lines.push(line)
      last.end++
    } else changes.push({ start: first + i, end: first + i + 1, lines: [line] })
  }
  return changes
}

/**
 * One file's change as a unified diff; empty if there is none. A side that is undefined is a file that is absent.
 * With `areStarts`, the texts are only the start of the file.
 */
export async function unifiedDiff(
  before: { path: string; text: string } | undefined,
  after: { path: string; text: string } | undefined,
  areStarts = false,
): Promise<string> {
  const { skipped, old, changes, isCut } = await compare(before?.text ?? '', after?.text ?? '', areStarts)
  if (changes.length === 0 && before?.path === after?.path) return ''
  let diff = `--- ${before ? `a/${before.path}` : '/dev/null'}\n+++ ${after ? `b/${after.path}` : '/dev/null'}\n`
  let room = MAX_DIFF_LINES
  const add = (mark: string, lines: string[]) => {
    if (room > 0) diff += marked(mark, lines.slice(0, room))
    room -= lines.length
  }
  let growth = 0
  for (const hunk of intoHunks(changes)) {
    const from = Math.max(0, (hunk[0]?.start ?? 0) - CONTEXT_LINES)
    const to = Math.min(old.length, (hunk.at(-1)?.end ?? 0) + CONTEXT_LINES)
    const grown = hunk.reduce((sum, { start, end, lines }) => sum + lines.length - (end - start), 0)
    add('@@', [` -${range(skipped + from, to - from)} +${range(skipped + from + growth, to - from + grown)} @@\n`])
    let at = from
    for (const { start, end, lines } of hunk) {
      add(' ', old.slice(at, start))
      add('-', old.slice(start, end))
      add('+', lines)
      at = end
    }
    add(' ', old.slice(at, to))
    growth += grown
  }
  if (isCut) return `${diff}\\ The rest of this diff is left out\n`
  return room < 0 ? `${diff}\\ ${-room} more lines of this diff are left out\n` : diff
}

/** Compares the lines between what the texts start and end with alike. `old` starts after `skipped` lines. */
async function compare(before: string, after: string, areStarts: boolean) {
  const { head, tail } = sharedLines(before, after)
  const [old = [], next = []] = [before, after].map((text) =>
    splitLines(text.slice(head, text.length - tail), MAX_COMPARED_LINES),
  )
  const changes = await changedLines(old, next)
  const isCut = areStarts || Math.max(old.length, next.length) === MAX_COMPARED_LINES
  // The two sides are cut at different places, which is no change.
  if (isCut && changes.length > 1 && changes.at(-1)?.end === old.length) changes.pop()
  return { skipped: countLines(before.slice(0, head)), old, changes, isCut }
}

/** The lengths of the whole lines that two texts share at their start and their end, less the context of a change. */
function sharedLines(before: string, after: string): { head: number; tail: number } {
  let [head, tail] = commonEnds(before, after)
  for (let line = 0; line <= CONTEXT_LINES; line++) {
    const start = line === 0 ? head : head - 1
    head = start > 0 ? before.lastIndexOf('\n', start - 1) + 1 : 0
    tail = before.length - (before.indexOf('\n', before.length - tail) + 1 || before.length)
  }
  return { head, tail }
}

function intoHunks(changes: LineChange[]): LineChange[][] {
  const hunks: LineChange[][] = []
  for (const change of changes) {
    const hunk = hunks.at(-1)
    if (hunk && change.start - (hunk.at(-1)?.end ?? 0) <= 2 * CONTEXT_LINES) hunk.push(change)
    else hunks.push([change])
  }
  return hunks
}

function range(start: number, count: number): string {
  return `${count === 0 ? start : start + 1},${count}`
}

function marked(mark: string, lines: string[]): string {
  return lines.map((line) => `${mark}${line}${line.endsWith('\n') ? '' : '\n\\ No newline at end of file\n'}`).join('')
}
