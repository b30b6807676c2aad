export interface DiffLine {
  kind: 'added' | 'removed' | 'same' | 'note'
  text: string
  /** In the old file for a removed line, else in the new. */
  number?: number
}

/** The text of the note between two hunks. */
export const HUNK_BREAK = '⋯'

export interface FileDiff {
  /** For a heading: it also says whether the file is new, deleted or renamed. */
  path: string
  /** A new file has no old path, and a deleted one no new path. */
  oldPath?: string
  newPath?: string
  lines: DiffLine[]
}

/** Splits a unified diff by file. No line of a hunk is dropped, whatever it looks like: the user approves by this. */
export function parseDiff(diff: string): FileDiff[] {
  const files: FileDiff[] = []
  const lines = diff.replace(/\n$/, '').split(/\r?\n/)
  const hunk = { old: 0, new: 0, oldLeft: 0, newLeft: 0 }
  const add = (line: DiffLine) => {
    if (files.length === 0) files.push({ path: '', lines: [] })
    files.at(-1)?.lines.push(line)
  }
  for (let i = 0; i < lines.length; i++) {
    const [line = '', next = ''] = [lines[i], lines[i + 1]]
    const isInHunk = hunk.oldLeft > 0 || hunk.newLeft > 0
    const range = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(line)
    if (!isInHunk && line.startsWith('--- ') && next.startsWith('+++ ')) {
      files.push({ ...pathsOf(line, next), lines: [] })
      i++
    } else if (range) {
      const [old = 0, oldLeft = 0, start = 0, newLeft = 0] = range.slice(1).map((part = '1') => Number(part))
      Object.assign(hunk, { old, oldLeft, new: start, newLeft })
      if (files.at(-1)?.lines.length) add({ kind: 'note', text: HUNK_BREAK })
    } else if (/^[-+ ]/.test(line)) {
      const kind = line[0] === '+' ? 'added' : line[0] === '-' ? 'removed' : 'same'
      const number = kind === 'removed' ? hunk.old : hunk.new
      add({ kind, text: line.slice(1).replace(/\r$/, ''), ...(isInHunk && { number }) })
      if (kind !== 'added') {
        hunk.old++
        hunk.oldLeft--
      }
      if (kind !== 'removed') {
        hunk.new++
        hunk.newLeft--
      }
    } else if (!/^(={20,}$|Index: |diff --git )/.test(line)) add({ kind: 'note', text: line })
  }
  return files
}

function pathsOf(oldHeader: string, newHeader: string): Omit<FileDiff, 'lines'> {
  const [before = '', after = ''] = [oldHeader, newHeader].map((header) => header.slice(4).replace(/\t.*/, ''))
  const hasPrefixes = /^(a\/|\/dev\/null$)/.test(before) && /^(b\/|\/dev\/null$)/.test(after)
  const [oldPath = '', newPath = ''] = [before, after].map((path) => (hasPrefixes ? path.slice(2) : path))
  if (before === '/dev/null') return { path: `${newPath} (new)`, newPath }
  if (after === '/dev/null') return { path: `${oldPath} (deleted)`, oldPath }
  return { path: oldPath === newPath ? newPath : `${oldPath} → ${newPath}`, oldPath, newPath }
}
