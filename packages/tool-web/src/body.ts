import type { IncomingMessage } from 'node:http'
import { pipeline, type Readable } from 'node:stream'
import { createBrotliDecompress, createUnzip } from 'node:zlib'
import { messageOf } from '@tackle/plumbing'

export const ACCEPTED_COMPRESSION = 'gzip, br'

/** Reads a response up to `maxBytes` after decompression, and hangs up on the rest. */
export async function readBody(
  response: IncomingMessage,
  maxBytes: number,
): Promise<{ bytes: Buffer; isCut: boolean }> {
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of decompressed(response)) {
      chunks.push(chunk)
      size += chunk.length
      if (size > maxBytes) break
    }
  } catch (cause) {
    throw new Error(`The response broke off or is corrupt (${messageOf(cause)}). Try again.`, { cause })
  } finally {
    response.destroy()
  }
  return { bytes: Buffer.concat(chunks, Math.min(size, maxBytes)), isCut: size > maxBytes }
}

function decompressed(response: IncomingMessage): Readable {
  const encoding = response.headers['content-encoding']?.toLowerCase() ?? ''
  if (!/^(br|gzip|x-gzip|deflate)$/.test(encoding)) return response
  // An error reaches the reader through the last stream.
  return pipeline(response, encoding === 'br' ? createBrotliDecompress() : createUnzip(), () => {})
}
