import { formatBytes } from '@tackle/text'
import type { Page } from './page.ts'
import { MAX_PIECE_BYTES } from './pieces.ts'
import type { Arguments } from './schema.ts'

const MAX_NAMES = 5

export interface Skipped {
  protected: string[]
  unreadable: Set<string>
  large: Set<string>
}

interface Circumstances {
  skipped: Skipped
  isNamedFile: boolean
  maxBytes: number
}

/** What a page does not show: the way on, what was skipped, and the encodings. */
export function notesOf(page: Page, args: Arguments, { skipped, isNamedFile, maxBytes }: Circumstances): string[] {
  const { files, lines } = page.total
  const counted = `${amount(lines, 'matching line')} in ${amount(files, 'file')}`
  const encodings = new Set(page.files.flatMap(({ encoding }) => encoding ?? []))
  const unreadable = [...skipped.unreadable]
  const isMisnamed = (path: string) => path.includes('\ufffd')
  const notesWith = (maxNames: number) => {
    const naming = (what: string, paths: Iterable<string>, way = '') => listOf(what, [...paths].sort(), maxNames, way)
    return [
      files === 0 && (isNamedFile ? 'No matches.' : `No matches. Skipped: ${skippedKinds(args)}.`),
      files === 0 && hintFor(args),
      files > 0 && page.files.length === 0 && `Nothing at offset ${args.offset}: the results end before it.`,
      files > 0 && args.output_mode === 'count' && `In all: ${counted}.`,
      page.nextOffset !== undefined &&
        `More results follow. Go on with offset=${page.nextOffset}, or narrow the search.`,
      page.isContextCut && 'Some context did not fit.',
      naming('Protected, so not searched', skipped.protected, ' To ask for one, give it as path.'),
      naming(
        'Could not read',
        unreadable.filter((path) => !isMisnamed(path)),
      ),
      naming('Not searched, since the name is not UTF-8', unreadable.filter(isMisnamed), ' Rename them in the shell.'),
      naming(`Over ${formatBytes(MAX_PIECE_BYTES)}, so not searched with multiline`, skipped.large),
      ...[...encodings].map((encoding) =>
        naming(
          `In ${encoding}`,
          page.files.flatMap((file) => (file.encoding === encoding ? file.path : [])),
        ),
      ),
    ].filter((note) => typeof note === 'string')
  }
  const notes = notesWith(MAX_NAMES)
  return Buffer.byteLength(notes.join(']\n[')) < maxBytes ? notes : notesWith(0)
}

/** The habits of other greps that find nothing here. */
function hintFor({ pattern, literal }: Arguments): string | undefined {
  if (literal) return pattern.includes('|') ? 'With literal, | is plain text. For "or", leave literal out.' : undefined
  if (pattern.includes('\\|')) return 'Here \\| is a literal bar. For "or", write a|b.'
  return undefined
}

function skippedKinds({ glob, type, include_ignored }: Arguments): string {
  return [
    'binary files, symbolic links, .git, protected files',
    !include_ignored && 'what .gitignore lists (set include_ignored to search it)',
    glob && 'files outside the glob',
    type && 'files of other types',
  ]
    .filter(Boolean)
    .join(', ')
}

function listOf(what: string, paths: string[], maxNames: number, way: string): string | undefined {
  if (paths.length === 0) return undefined
  const rest = paths.length > maxNames ? [amount(paths.length - maxNames, maxNames > 0 ? 'other' : 'file')] : []
  return `${what}: ${[...paths.slice(0, maxNames), ...rest].join(', ')}.${way}`
}

function amount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}
