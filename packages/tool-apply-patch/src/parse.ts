import { ToolError } from '@tackle/host'

/** One place in a file that changes. */
export interface Hunk {
  /** The text after each `@@`: lines, such as a function's first, that come before the place. */
  anchors: string[]
  lines: { mark: ' ' | '-' | '+'; text: string }[]
  /** The place is the end of the file. */
  atEnd: boolean
}

export type Operation =
  | { kind: 'add'; path: string; content: string }
  | { kind: 'delete'; path: string }
  | { kind: 'update'; path: string; moveTo: string | undefined; hunks: Hunk[] }

const BEGIN = '*** Begin Patch'
const END = '*** End Patch'
const END_OF_FILE = '*** End of File'
const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: *(\S.*)$/s
const MOVE = /^\*\*\* Move to: *(\S.*)$/s
/** What models wrap a patch in: a code fence or a here-document. */
const WRAPPING = /^\s*(?:```\w*|(?:apply_patch\s*)?<<\s*['"]?\w+['"]?|EOF|PATCH)?\s*$/

interface Line {
  text: string
  number: number
}

/** Throws an `invalid_arguments` error that names the line at fault. */
export function parsePatch(input: string): Operation[] {
  const all = withoutMargin(input.split(/\r?\n/)).map((text, i) => ({ text, number: i + 1 }))
  const first = all.findIndex(({ text }) => !WRAPPING.test(text))
  const [begin, ...body] = all.slice(first, all.findLastIndex(({ text }) => !WRAPPING.test(text)) + 1)
  if (begin?.text.trim() !== BEGIN) throw fault(begin, `a patch starts with "${BEGIN}"`)
  const end = body.pop()
  if (end?.text.trim() !== END) throw fault(end ?? begin, `a patch ends with "${END}". It may have been cut off`)

  const sections: { verb: string; path: string; header: Line; lines: Line[] }[] = []
  for (const [i, line] of body.entries()) {
    const [, verb, path] = FILE_HEADER.exec(line.text.trim()) ?? []
    const section = sections.at(-1)
    const mayBeContext = section?.verb === 'Update' && line.text.startsWith(' ')
    if (verb && path && (!mayBeContext || isIndentedHeader(line, section.header, body[i + 1])))
      sections.push({ verb, path, header: line, lines: [] })
    else if (section) section.lines.push(line)
    else if (line.text.trim()) throw fault(line, 'expected "*** Add File:", "*** Update File:" or "*** Delete File:"')
  }
  if (sections.length === 0) throw fault(end, 'the patch names no file')

  return sections.map(({ verb, path, header, lines: given }): Operation => {
    const lines = given.slice(0, given.findLastIndex(({ text }) => text !== '') + 1)
    if (verb === 'Add') return { kind: 'add', path, content: lines.map(addedLine).join('') }
    if (verb === 'Update') return parseUpdate(path, header, lines)
    if (lines.length > 0) throw fault(lines[0], 'nothing may follow "*** Delete File:"')
    return { kind: 'delete', path }
  })
}

/** A patch that is indented as a whole, as in a list or a script. */
function withoutMargin(lines: string[]): string[] {
  const margin = marginOf(lines.find((line) => line.trim() === BEGIN) ?? '')
  const isIndented = lines.every((line) => line.startsWith(margin) || WRAPPING.test(line))
  return isIndented ? lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line)) : lines
}

/** A file may itself quote a patch, so among hunks it takes more than the words to be a header. */
function isIndentedHeader({ text }: Line, previous: Line, next: Line | undefined): boolean {
  if (marginOf(text) === marginOf(previous.text)) return true
  return marginOf(text) !== ' ' && text.includes('*** Update') && next?.text.startsWith('@@') === true
}

function marginOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length)
}

function addedLine(line: Line): string {
  if (line.text !== '' && !line.text.startsWith('+')) throw fault(line, 'each line of a new file starts with "+"')
  return `${line.text.slice(1)}\n`
}

function parseUpdate(path: string, header: Line, lines: Line[]): Operation {
  const moveTo = MOVE.exec(lines[0]?.text.trim() ?? '')?.[1]
  const hunks: Hunk[] = []
  const startHunk = () => {
    const hunk: Hunk = { anchors: [], lines: [], atEnd: false }
    hunks.push(hunk)
    return hunk
  }
  for (const line of lines.slice(moveTo ? 1 : 0)) {
    const { text } = line
    const last = hunks.at(-1)
    // Editors and models drop the space that marks an empty line as context.
    const mark = text[0] ?? ' '
    if (text === '' && (!last || last.atEnd)) continue
    if (text.startsWith('@@')) {
      const anchor = text.replace(/^@@(?: -\d+(?:,\d+)? \+\d+(?:,\d+)? @@)?|@@\s*$/g, '').trim()
      const hunk = last?.lines.length === 0 ? last : startHunk()
      if (anchor) hunk.anchors.push(anchor)
    } else if (text.trimEnd() === END_OF_FILE && last) last.atEnd = true
    else if (mark === ' ' || mark === '-' || mark === '+')
      (last ?? startHunk()).lines.push({ mark, text: text.slice(1) })
    else throw fault(line, 'each line of a hunk starts with a space, "-" or "+"')
  }
  const changes = hunks.some((hunk) => hunk.lines.some(({ mark }) => mark !== ' '))
  if (!changes && !moveTo) throw fault(header, 'the update has no "-" or "+" line')
  return { kind: 'update', path, moveTo, hunks: changes ? hunks.filter((hunk) => hunk.lines.length > 0) : [] }
}

function fault(line: Line | undefined, problem: string): ToolError {
  return new ToolError('invalid_arguments', `Line ${line?.number ?? 1} of the patch: ${problem}. Nothing was changed.`)
}
