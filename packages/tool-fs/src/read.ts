import { type Content, defineTool, type Tool } from '@tackle/host'
import { detectEncoding } from '@tackle/text'
import type { Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { readImage } from './image.ts'

const DEFAULT_LINES = 2000
/** With the notes, this stays under the host's cap on a result's lines. */
const MAX_LINES = 9990
const ROOM_FOR_NOTES = 400

const Read = z.object({
  path: z.string(),
  text: z.string().describe('The lines, joined by LF, with no numbers'),
  lineCount: z.number(),
  totalLines: z.number().optional(),
  encoding: z.string().optional(),
  next: z.object({ offset: z.number(), column: z.number().optional() }).optional().describe('Where to go on'),
  image: z.object({ mimeType: z.string(), data: z.string() }).optional(),
})
type Read = z.output<typeof Read>

export function readFileTool(workspace: Workspace): Tool {
  const position = z.int().min(1).optional()
  return defineTool({
    name: 'read_file',
    aliases: ['read'],
    description:
      `Read a text file as numbered lines, or view an image. Gives limit lines (default ${DEFAULT_LINES}) from offset ` +
      '(from 1) and says how to go on; column pages within one huge line. The encoding is detected: give one (gbk, ' +
      'big5...) only if the text looks garbled, and it is remembered. Prefer the file tools to the shell.',
    parameters: {
      path: z.string(),
      offset: position,
      limit: position,
      column: position,
      encoding: z.string().optional(),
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
    async execute({ path, offset = 1, limit = DEFAULT_LINES, column, encoding }, { agent, signal, maxResultBytes }) {
      const file = workspace.stat(path, agent.session)
      const image = readImage(file)
      if (image) return { path: file.shown, text: '', lineCount: 0, image }
      const bounds = { offset, column, limit: Math.min(limit, MAX_LINES), maxBytes: maxResultBytes - ROOM_FOR_NOTES }
      const { lines, ...page } = await workspace.readPage(path, agent.session, { ...bounds, encoding, signal })
      return { ...page, text: lines.join('\n'), lineCount: lines.length }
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
  if (image)
    return [
      { type: 'text', text: `The image ${path}` },
      { type: 'image', ...image },
    ]
  const lines = lineCount === 0 ? [] : text.split('\n').map((line, i) => `${(args.offset ?? 1) + i}\t${line}`)
  const notes = [encodingNote(args, read, fallbacks), pagingNote(args, read)].flatMap((note) =>
    note ? `[${note}]` : [],
  )
  return [{ type: 'text', text: [...lines, ...notes].join('\n') }]
}

function encodingNote(args: Arguments, { text, encoding }: Read, fallbacks: readonly string[]): string | undefined {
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
