import type { Session } from '@tackle/host'
import { MAX_DOCUMENT_BYTES } from '@tackle/text'
import type { PageLines, PageOptions, Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { bytesOf, headOf, kindOf, unreadableKind } from './file-kind.ts'

export const Read = z.lazy(() =>
  z.object({
    path: z.string(),
    text: z.string().describe('The lines, joined by LF, with no numbers'),
    lineCount: z.number(),
    totalLines: z.number().optional(),
    encoding: z.string().optional(),
    rivalEncoding: z.string().optional().describe('Another encoding that the file may as well be in'),
    next: z.object({ offset: z.number(), column: z.number().optional() }).optional().describe('Where to go on'),
    image: z.object({ mimeType: z.string(), data: z.string() }).optional(),
    note: z.string().optional().describe('How this differs from the file itself'),
  }),
)
export type Read = z.output<typeof Read>

interface Request extends PageOptions {
  path: string
  /** A notebook is read as its JSON. */
  raw?: boolean | undefined
  session: Session
  home: string
}

const NOTEBOOK_NOTE = 'These are its cells. The file is JSON: to edit more than a line, read it with raw=true.'

/** Reads a page of a file by its kind: text, a notebook, a document or an image. */
export async function readAny(workspace: Workspace, request: Request): Promise<Read> {
  const { path, session, home, offset, limit, signal } = request
  const file = workspace.stat(path, session)
  const { real, shown, stats } = file
  const found = await kindOf(real, stats.isFile() ? headOf(real) : Buffer.alloc(0))

  if (found.is === 'image') {
    const { fitImage } = await import('./image.ts')
    return { path: shown, text: '', lineCount: 0, ...(await fitImage(shown, bytesOf(file), found.mimeType, home)) }
  }
  if (found.is === 'document') {
    const { extractText } = await import('./documents/extract.ts')
    const job = { kind: found.kind, bytes: bytesOf(file), home, maxLines: offset + limit }
    const { text, isWhole } = await extractText(job, shown, signal)
    const page = await workspace.pageOfText(text, request)
    if (!isWhole) delete page.totalLines
    return { path: shown, ...joined(page), note: `The text of a ${found.kind} file, which cannot be edited as text.` }
  }
  // UTF-16 without a BOM can start like some binary type.
  if (found.is === 'other' && !/^utf-?16/i.test(request.encoding ?? '')) {
    throw unreadableKind(shown, found.description, stats.size)
  }
  const isNotebook = /\.ipynb$/i.test(real) && !request.raw && stats.size <= MAX_DOCUMENT_BYTES
  const cells = isNotebook ? await readNotebook(workspace, request) : undefined
  return cells ?? joined(await workspace.readPage(path, session, request))
}

async function readNotebook(workspace: Workspace, request: Request): Promise<Read | undefined> {
  const { cellsOf } = await import('./documents/notebook.ts')
  const { file, markRead } = workspace.openText(request.path, request.session, request.encoding)
  const cells = cellsOf(file.text)
  if (!cells?.text) return undefined
  const page = await workspace.pageOfText(cells.text, request)
  markRead(cells.isWhole && request.offset === 1 && !page.next)
  return { path: file.path, ...joined(page), note: NOTEBOOK_NOTE }
}

function joined<Page extends PageLines>({ lines, ...page }: Page) {
  return { ...page, text: lines.join('\n'), lineCount: lines.length }
}
