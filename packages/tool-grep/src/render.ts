import type { View } from '@tackle/host'
import type { Arguments, Found } from './schema.ts'

export function renderFound({ context = 0, before = context, after = context }: Arguments, found: Found): string {
  const rows: string[] = []
  for (const { path, lines, count } of found.files) {
    if (!lines) rows.push(count === undefined ? path : `${path}:${count}`)
    let previous: number | undefined
    for (const { line, text, isContext } of lines ?? []) {
      if (before + after > 0 && rows.length > 0 && previous !== line - 1) rows.push('--')
      rows.push([path, line, text].join(isContext ? '-' : ':'))
      previous = line
    }
  }
  return [...rows, ...found.notes.map((note) => (rows.length > 0 ? `[${note}]` : note))].join('\n')
}

/** Only lines make a card; a list of files, or no match, reads best as its text. */
export function matchesView({ files }: Found): View | undefined {
  if (!files[0]?.lines) return undefined
  return {
    kind: 'matches',
    files: files.map(({ path, lines = [] }) => ({ path, lines: lines.map(({ line, text }) => ({ line, text })) })),
  }
}
