import type { Content } from '@tackle/host'
import { decode, isBinary } from '@tackle/text'
import { extractText } from './documents/extract.ts'
import { cellsOf } from './documents/notebook.ts'
import { kindOf, unreadableKind } from './file-kind.ts'
import { fitImage } from './image.ts'

/** A whole file that the user gives, as a model can take it. Throws for a binary that has no reader. */
export async function readAttachment(
  { name, bytes }: { name: string; bytes: Buffer },
  { home, signal }: { home: string; signal?: AbortSignal | undefined },
): Promise<Content[]> {
  const found = await kindOf(name, bytes)
  if (found.is === 'other') throw unreadableKind(name, found.description, bytes.length)
  if (found.is === 'image') return [{ type: 'image', ...(await fitImage(name, bytes, found.mimeType, home)).image }]
  if (found.is === 'document') {
    const { text } = await extractText({ kind: found.kind, bytes, home, maxLines: Infinity }, name, signal)
    return [{ type: 'text', text }]
  }
  if (isBinary(bytes)) throw unreadableKind(name, 'its type is unknown', bytes.length)
  const { text } = decode(bytes)
  return [{ type: 'text', text: (/\.ipynb$/i.test(name) ? cellsOf(text)?.text : undefined) ?? text }]
}
