import { closeSync, openSync, readFileSync, readSync, type Stats } from 'node:fs'
import { formatBytes } from '@tackle/text'
import type { ResolvedPath } from '@tackle/workspace'

/** Providers take 5 MB of base64. */
const MAX_IMAGE_BYTES = 3.75 * 1024 * 1024
const SIGNATURE_BYTES = 12

/** Of the first bytes in hex. These are the kinds that every provider takes. */
const SIGNATURES: [RegExp, string][] = [
  [/^89504e470d0a1a0a/, 'image/png'],
  [/^ffd8ff/, 'image/jpeg'],
  [/^474946383[79]61/, 'image/gif'],
  [/^52494646.{8}57454250/, 'image/webp'],
]

/** Undefined unless the file is an image, going by its content. */
export function readImage(file: ResolvedPath & { stats: Stats }): { mimeType: string; data: string } | undefined {
  const { real, shown, stats } = file
  if (!stats.isFile() || stats.size < SIGNATURE_BYTES) return undefined
  const start = signatureOf(real)
  const mimeType = SIGNATURES.find(([pattern]) => pattern.test(start))?.[1]
  if (!mimeType) return undefined
  if (stats.size > MAX_IMAGE_BYTES) {
    const sizes = `${formatBytes(stats.size)}, and a model takes up to ${formatBytes(MAX_IMAGE_BYTES)}`
    throw new Error(`${shown} is an image of ${sizes}. Read a scaled-down copy.`)
  }
  return { mimeType, data: readFileSync(real, 'base64') }
}

/** Empty for a file that cannot be read: reading it as text then says why. */
function signatureOf(real: string): string {
  let descriptor: number | undefined
  try {
    descriptor = openSync(real, 'r')
    const start = Buffer.alloc(SIGNATURE_BYTES)
    return start.toString('hex', 0, readSync(descriptor, start))
  } catch {
    return ''
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}
