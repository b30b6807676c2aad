import { type Content, defineTool, type Tool } from '@tackle/host'
import { detectEncoding } from '@tackle/text'
import type { Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { Read, readAny } from './read-any.ts'
import { SHORT_READ } from './short/read.ts'

const DEFAULT_LINES = 2000
/** With the notes, this stays under the host's cap on a result's lines. */
const MAX_LINES = 9990
const ROOM_FOR_NOTES = 500

export function readFileTool(workspace: Workspace, home: string): Tool {
  const position = z.int().min(1).optional()
  return defineTool({
    name: 'read_file',
    aliases: ['read'],
    description:
      `Read a text, PDF, Office or notebook file as numbered lines, or view an image. Gives limit lines (default ${DEFAULT_LINES}) ` +
      'from offset (from 1); column pages within one huge line. Give encoding (gbk, big5...) only if the text looks ' +
      'garbled; it is remembered. Prefer the file tools to the shell.',
    short: SHORT_READ,
    parameters: {
      path: z.string(),
      offset: position,
      limit: position,
      column: position,
      encoding: z.string().optional(),
      raw: z.boolean().optional(),
    },
    argumentAliases: {
      path: ['file_path', 'filename', 'file', 'target_file', 'absolute_path'],
      offset: ['start_line'],
    },
    readOnly: true,
    access: ({ path }) => ({ read: [path] }),
    isConcurrencySafe: () => true,
    output: { schema: Read, render: (args, read) => render(args, read, workspace.fallbackEncodings) },
    display: {
      title: ({ path, offset }) => (offset ? `${path}:${offset}` : path),
      view: ({ offset }, { path, text, image }) =>
        image ? undefined : { kind: 'code', path, text, firstLine: offset ?? 1 },
    },
    execute({ offset = 1, limit = DEFAULT_LINES, ...args }, { agent, signal, maxResultBytes }) {
      const bounds = { offset, limit: Math.min(limit, MAX_LINES), maxBytes: maxResultBytes - ROOM_FOR_NOTES }
      return readAny(workspace, { ...args, ...bounds, session: agent.session, home, signal })
    },
  })
}

interface Arguments {
  offset?: number | undefined
  column?: number | undefined
  encoding?: string | undefined
}

function render(args: Arguments, read: Read, fallbacks: readonly string[]): Content[] {
  const { path, text, lineCount, image } = read
  if (image) {
    const caption = read.note ? `The image ${path}. ${read.note}` : `The image ${path}`
    return [
      { type: 'text', text: caption },
      { type: 'image', ...image },
    ]
  }
  const lines = lineCount === 0 ? [] : text.split('\n').map((line, i) => `${(args.offset ?? 1) + i}\t${line}`)
  const notes = [read.note, encodingNote(args, read, fallbacks), pagingNote(args, read)].flatMap((note) =>
    note ? `[${note}]` : [],
  )
  return [{ type: 'text', text: [...lines, ...notes].join('\n') }]
}

function encodingNote(args: Arguments, read: Read, fallbacks: readonly string[]): string | undefined {
  const { text, encoding, rivalEncoding } = read
  if (!encoding) return undefined
  if (rivalEncoding) {
    const way = 'Give the one that reads right as encoding; until then only ASCII can be written.'
    return `Encoding: ${encoding} is a guess. If the text looks garbled, it may be ${rivalEncoding}. ${way}`
  }
  const cause = args.encoding ? 'If there are many, the encoding is wrong.' : 'Edits keep those.'
  const strays = text.includes('\ufffd') ? ` Each \ufffd may be a stray byte. ${cause}` : ''
  if (encoding !== 'utf-8' || strays) return `Encoding: ${encoding}.${strays}`
  if (args.encoding || Buffer.byteLength(text) === text.length) return undefined
  const rival = detectEncoding(Buffer.from(text), { preferred: fallbacks[0] }).encoding
  return rival === 'utf-8' ? undefined : `Read as UTF-8. If it looks garbled, read it again with encoding=${rival}.`
}

function pagingNote(
  { offset = 1, column = 1 }: Arguments,
  { text, lineCount, totalLines, next }: Read,
): string | undefined {
  if (totalLines === 0) return 'The file is empty.'
  if (lineCount === 0) return `Offset ${offset} is past the end: the last line is ${totalLines}.`
  if (next?.column) return `Line ${offset} is cut here. Go on with offset=${next.offset} column=${next.column}.`
  const short = column > 1 && /^(?:\n|$)/.test(text) ? `Line ${offset} ends before column ${column}. ` : ''
  if (!next) return short.trimEnd()
  const total = totalLines === undefined ? '' : ` of ${totalLines}`
  return `${short}Lines ${offset}-${next.offset - 1}${total}. Go on with offset=${next.offset}.`
}
