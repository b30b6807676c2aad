import { tryParseJson } from '@tackle/plumbing'
import { findSlip, type TextDocument } from '@tackle/text'
import type { Sighting } from '../seen.ts'

const NOTEBOOK = /\.ipynb$/i
const NOT_ASCII = /[^\p{ASCII}]+/gu

/** Why new content that a model wrote should not take the place of a file's. */
export function lossByOverwrite(
  path: string,
  before: string,
  after: string,
  seen: Sighting | undefined,
): string | undefined {
  const [first, last] = seen?.unread?.[0] ?? []
  if (first === undefined || before === after) return findSlip(before, after)
  const way = NOTEBOOK.test(path) ? 'Read it with raw=true' : 'Read that'
  return `only a part of it was read, and the rest (lines ${first}-${last}) would be lost. ${way}, or edit the file`
}

export function lossInNotebook(path: string, old: TextDocument, next: TextDocument): string | undefined {
  if (!NOTEBOOK.test(path) || tryParseJson(next.text) !== undefined || tryParseJson(old.text) === undefined) return
  return 'a notebook is JSON, and the new text is not. Read it with raw=true to see its quotes and escapes'
}

/** Whether a change writes any character beyond ASCII that was not there, and so depends on the encoding. */
export function addsNonAscii(old: TextDocument, next: TextDocument): boolean {
  const counts = new Map<string, number>()
  for (const [run] of old.text.matchAll(NOT_ASCII)) counts.set(run, (counts.get(run) ?? 0) + 1)
  for (const [run] of next.text.matchAll(NOT_ASCII)) {
    const left = counts.get(run) ?? 0
    if (left === 0) return true
    counts.set(run, left - 1)
  }
  return false
}
