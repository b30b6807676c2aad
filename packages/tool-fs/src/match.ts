import { nearestLines } from '@tackle/text'
import type { Replacement } from '@tackle/workspace'

const MAX_LINES_LISTED = 20
const HINTS: [RegExp, string][] = [
  [/^ *\d+\t/, ' Leave out the line numbers.'],
  [/\r/, ' Write each line end as LF: the file keeps its own, and an edit cannot change them.'],
]

export interface Edit {
  path: string
  old_string: string
  new_string: string
  replace_all?: boolean | undefined
}

/** Where an edit applies in a text with LF line ends. Throws, saying how to mend the call, unless that is clear. */
export function findReplacements(text: string, { path, old_string, new_string, replace_all }: Edit): Replacement[] {
  const sought = text.includes(old_string) ? old_string : old_string.replaceAll('\r\n', '\n')
  // Overlapping matches are as ambiguous as any, but cannot all be replaced.
  const stride = replace_all ? sought.length : 1
  const starts: number[] = []
  for (let at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + stride)) starts.push(at)

  if (starts.length === 0) {
    const hint = HINTS.find(([pattern]) => pattern.test(sought))?.[1] ?? ''
    throw new Error(`old_string was not found in ${path}. It must match exactly.${hint} ${nearestLines(text, sought)}`)
  }
  if (starts.length > 1 && !replace_all) {
    const lines = `${lineNumbers(text, starts.slice(0, MAX_LINES_LISTED))}${starts.length > MAX_LINES_LISTED ? ', …' : ''}`
    const advice = 'Add surrounding lines, or set replace_all.'
    throw new Error(`old_string occurs ${starts.length} times in ${path} (lines ${lines}). ${advice}`)
  }
  return starts.map((start) => ({ start, end: start + sought.length, text: new_string }))
}

function lineNumbers(text: string, offsets: number[]): string {
  let line = 1
  let lineEnd = text.indexOf('\n')
  const lineAt = (offset: number) => {
    for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf('\n', lineEnd + 1)) line++
    return line
  }
  return offsets.map(lineAt).join(', ')
}
