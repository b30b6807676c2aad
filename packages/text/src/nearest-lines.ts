const MAX_LINES_SHOWN = 20
const MAX_LINE_WIDTH = 200
const MIN_LIKENESS = 0.3

/** The numbered lines of a text that are most like `wanted`, for an error that says it was not found. */
export function nearestLines(text: string, wanted: string): string {
  const lines = text.replace(/\n$/, '').split('\n')
  const sought = wanted.replace(/\n$/, '').split('\n').map(squeeze)
  const match = byWholeLines(lines, sought) ?? byLikeness(lines, sought)
  if (match === undefined) return 'Nothing in the file is like it. Read the file again.'
  const differsAt = sought.findIndex((line, i) => line !== squeeze(lines[match + i] ?? ''))
  const first = Math.max(0, match - 1, match + differsAt - MAX_LINES_SHOWN / 2)
  const shown = lines.slice(first, Math.max(first + 1, Math.min(first + MAX_LINES_SHOWN, match + sought.length + 1)))
  const numbered = shown.map((line, i) => `${first + i + 1}\t${excerpt(line, sought[first + i - match] ?? '')}`)
  return `The nearest lines are:\n${numbered.join('\n')}`
}

function squeeze(line: string): string {
  return line.trim().replace(/\s+/g, ' ')
}

/** Each line that is there votes, by its length, for where the passage would start. */
function byWholeLines(lines: string[], sought: string[]): number | undefined {
  const places = new Map(sought.map((line, i) => [line, i]))
  const votes = new Map<number, number>()
  // A lone brace is no evidence.
  let best: { start?: number; score: number } = { score: sought.join('').length * MIN_LIKENESS }
  for (const [i, line] of lines.entries()) {
    const squeezed = squeeze(line)
    const place = places.get(squeezed)
    if (place === undefined) continue
    const score = (votes.get(i - place) ?? 0) + squeezed.length
    votes.set(i - place, score)
    if (score > best.score) best = { start: i - place, score }
  }
  return best.start
}

/** Finds the line that shares most pairs of characters with the longest line sought. */
function byLikeness(lines: string[], sought: string[]): number | undefined {
  const longest = sought.reduce((a, b) => (b.length > a.length ? b : a))
  const pairAt = (line: string, i: number) => (line.charCodeAt(i) << 15) ^ line.charCodeAt(i + 1)
  const lastMet = new Map<number, number>()
  for (let i = 0; i + 1 < longest.length; i++) lastMet.set(pairAt(longest, i), -1)
  let best: { start?: number; score: number } = { score: MIN_LIKENESS }
  for (const [number, line] of lines.entries()) {
    let shared = 0
    for (let i = 0; i + 1 < line.length; i++) {
      const pair = pairAt(line, i)
      if ((lastMet.get(pair) ?? number) === number) continue
      lastMet.set(pair, number)
      shared++
    }
    // A long line has many pairs by chance.
    const score = (shared / lastMet.size) * (0.7 + 0.3 * Math.min(1, longest.length / line.length))
    if (score > best.score) best = { start: number - sought.indexOf(longest), score }
  }
  return best.start
}

function excerpt(line: string, sought: string): string {
  if (line.length <= MAX_LINE_WIDTH) return line
  const start = Math.max(0, line.indexOf(sought.slice(0, 12)) - MAX_LINE_WIDTH / 4)
  return `${start > 0 ? '…' : ''}${line.slice(start, start + MAX_LINE_WIDTH).toWellFormed()}…`
}
