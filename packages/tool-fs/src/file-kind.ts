import { closeSync, openSync, readFileSync, readSync } from 'node:fs'
import { extname } from 'node:path'
import { formatBytes, isBinary } from '@tackle/text'
import { DOCUMENT_KINDS, type DocumentKind } from './documents/job.ts'

const HEAD_BYTES = 8192
/** For a document or an image, which is held in memory. */
const MAX_BYTES = 200 * 1024 * 1024
/** The kinds that every provider takes. */
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp']
const MACRO_KINDS: Record<string, string> = { docm: 'docx', xlsm: 'xlsx', pptm: 'pptx' }

export type FileKind =
  | { is: 'text' }
  | { is: 'image'; mimeType: string }
  | { is: 'document'; kind: DocumentKind }
  | { is: 'other'; description: string }

/** Goes by the first bytes of a file. A binary that has no known type counts as text, whose reader says more. */
export async function kindOf(name: string, head: Buffer): Promise<FileKind> {
  if (head.toString('latin1', 0, 5) === '%PDF-') return { is: 'document', kind: 'pdf' }
  if (!isBinary(head)) return { is: 'text' }
  const { fileTypeFromBuffer } = await import('file-type')
  const type = await fileTypeFromBuffer(head).catch(() => undefined)
  if (!type) return { is: 'text' }
  const mimeType = type.mime === 'image/apng' ? 'image/png' : type.mime
  if (IMAGE_TYPES.includes(mimeType)) return { is: 'image', mimeType }

  // What a zip is for may only show further in.
  const ending = type.ext === 'zip' ? extname(name).slice(1).toLowerCase() : type.ext
  const kind = DOCUMENT_KINDS.find((known) => known === (MACRO_KINDS[ending] ?? ending))
  if (kind) return { is: 'document', kind }
  const oldOffice = 'an Office file in the old format or with a password (save it as docx, xlsx or pptx with none)'
  return { is: 'other', description: type.ext === 'cfb' ? oldOffice : `${type.ext.toUpperCase()}, ${type.mime}` }
}

export function unreadableKind(name: string, description: string, size: number): Error {
  const what = `${name} is a binary file of ${formatBytes(size)}: ${description}`
  return new Error(`${what}. It cannot be read as text; use a program made for it.`)
}

/** Empty for a file that cannot be read: reading it as text then says why. */
export function headOf(real: string): Buffer {
  let descriptor: number | undefined
  try {
    descriptor = openSync(real, 'r')
    const head = Buffer.alloc(HEAD_BYTES)
    return head.subarray(0, readSync(descriptor, head))
  } catch {
    return Buffer.alloc(0)
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

export function bytesOf({ real, shown, stats }: { real: string; shown: string; stats: { size: number } }): Buffer {
  if (stats.size <= MAX_BYTES) return readFileSync(real)
  const sizes = `${formatBytes(stats.size)}, over the limit of ${formatBytes(MAX_BYTES)}`
  throw new Error(`${shown} is too large to read (${sizes}). Split it with a program.`)
}
