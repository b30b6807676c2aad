// What is shown inside a call or a question: text, images and diffs.

import { resolve } from 'node:path'
import type { ToolCallContent, ToolCallLocation } from '@agentclientprotocol/sdk'
import type { Content, View } from '@tackle/host'
import { type DiffLine, type FileDiff, HUNK_BREAK, parseDiff } from '@tackle/runtime/diff'
import { fenced } from '@tackle/runtime/fenced'
import { revealed } from './revealed.ts'

export function textContent(text: string): ToolCallContent {
  return { type: 'content', content: { type: 'text', text: fenced(text) } }
}

/** The files of a diff card. Any other card, known or not, has none, and is shown as its call's text. */
export function changedFiles(view: View | undefined): FileDiff[] {
  return view?.kind === 'diff' && typeof view.diff === 'string' && view.diff ? parseDiff(view.diff) : []
}

/** One diff for each hunk, since the lines between two hunks are not known here. */
export function diffContent(files: FileDiff[], cwd: string): ToolCallContent[] {
  return files.flatMap((file) => {
    const { path } = locationOf(file, cwd)
    const diffs = hunksOf(file.lines).map((lines): ToolCallContent => {
      const oldText = file.oldPath === undefined ? null : sideOf(lines, 'removed')
      return { type: 'diff', path, oldText, newText: sideOf(lines, 'added') }
    })
    // A note may say that the diff is cut short, and a rename or a deletion shows only in the name.
    const notes = file.lines.filter(
      (line) => line.kind === 'note' && line.text !== HUNK_BREAK && !line.text.startsWith('\\'),
    )
    const isPlain = diffs.length > 0 && file.newPath !== undefined && (file.oldPath ?? file.newPath) === file.newPath
    const remarks = [...(isPlain ? [] : [file.path]), ...notes.map(({ text }) => text)].join('\n').trim()
    return remarks ? [...diffs, textContent(revealed(remarks))] : diffs
  })
}

function hunksOf(lines: DiffLine[]): DiffLine[][] {
  const hunks: DiffLine[][] = [[]]
  for (const line of lines) {
    if (line.kind !== 'note') hunks.at(-1)?.push(line)
    else if (line.text === HUNK_BREAK) hunks.push([])
  }
  return hunks.filter((hunk) => hunk.length > 0)
}

function sideOf(lines: DiffLine[], side: 'added' | 'removed'): string {
  return lines.map(({ kind, text }) => (kind === side || kind === 'same' ? `${text}\n` : '')).join('')
}

export function locationOf({ oldPath, newPath, lines }: FileDiff, cwd: string): ToolCallLocation {
  const line = lines.find(({ kind }) => kind === 'added' || kind === 'removed')?.number
  return { path: resolve(cwd, newPath ?? oldPath ?? '.'), line }
}

export function plainContent(part: Content): ToolCallContent {
  return part.type === 'text' ? textContent(part.text) : { type: 'content', content: part }
}
