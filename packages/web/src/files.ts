// Files on their way to the user. Each passes `chat.locateFile`, which holds it to the session's limits.

import { existsSync } from 'node:fs'
import { open, readdir, readFile, stat } from 'node:fs/promises'
import type { ServerResponse } from 'node:http'
import { basename, join, resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { expandTilde, messageOf } from '@tackle/plumbing'
import type { Chat } from '@tackle/runtime'
import { formatBytes } from '@tackle/text'
import { HttpError } from './http.ts'
import type { FilePreview, FileQuery, OfferedFile } from './protocol.ts'

const MAX_OFFERED = 24
const MAX_SCANNED_NAMES = 5000
const MAX_PREVIEW_BYTES = 20 * 1024 * 1024
const MAX_PREVIEW_CHARACTERS = 40_000
/** What a command makes for a person to open, as against sources and build products. */
const DELIVERABLE = /\.(pptx|docx|xlsx|pdf|csv|html|png|jpe?g|gif|webp|svg|mp[34]|wav|zip|epub)$/i

/** Those of the files asked for that exist, and that the session may read. */
export async function offerFiles(chat: Chat, cwd: string, { paths, written }: FileQuery): Promise<OfferedFile[]> {
  const named = paths.filter((path) => existsSync(resolve(cwd, expandTilde(path))))
  const offered = new Map<string, OfferedFile>()
  for (const path of new Set([...named, ...(written ? await findWritten(cwd, written) : [])])) {
    const file = await chat.locateFile(path).catch(() => undefined)
    if (file) offered.set(file.real, { path: file.shown, size: file.size })
    if (offered.size === MAX_OFFERED) break
  }
  return [...offered.values()]
}

export async function previewFile(chat: Chat, path: string, home: string): Promise<FilePreview> {
  const { real, shown, size } = await chat.locateFile(path)
  if (size > MAX_PREVIEW_BYTES) {
    throw new HttpError('too_large', `A file over ${formatBytes(MAX_PREVIEW_BYTES)} has no preview. Download it.`)
  }
  const bytes = await readFile(real)
  if (/\.svg$/i.test(shown)) return { type: 'image', mimeType: 'image/svg+xml', data: bytes.toString('base64') }
  const { readAttachment } = await import('@tackle/tool-fs/attachment')
  const [part] = await readAttachment({ name: shown, bytes }, { home }).catch((error) => {
    throw new HttpError('invalid', messageOf(error))
  })
  if (part?.type === 'image') return part
  const text = part?.text ?? ''
  return { type: 'text', text: text.slice(0, MAX_PREVIEW_CHARACTERS), isCut: text.length > MAX_PREVIEW_CHARACTERS }
}

/** Always as bytes to save, so that no browser runs what is in it. */
export async function sendFile(chat: Chat, path: string, response: ServerResponse): Promise<void> {
  const { real, shown } = await chat.locateFile(path)
  const file = await open(real)
  const name = encodeURIComponent(basename(shown)).replace(/['()*]/g, (char) => `%${char.charCodeAt(0).toString(16)}`)
  response.writeHead(200, {
    'content-type': 'application/octet-stream',
    'content-disposition': `attachment; filename*=UTF-8''${name}`,
    'content-security-policy': "sandbox; default-src 'none'",
  })
  await pipeline(file.createReadStream(), response)
}

/** No record is kept of what a command writes, so it is told by the time. Nearest the top first. */
async function findWritten(cwd: string, { from, until }: { from: number; until: number }): Promise<string[]> {
  const found: string[] = []
  const folders = [cwd]
  let seen = 0
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      if (++seen > MAX_SCANNED_NAMES) return found
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue
      const path = join(folder, entry.name)
      if (entry.isDirectory()) folders.push(path)
      else if (entry.isFile() && DELIVERABLE.test(entry.name)) {
        const stats = await stat(path).catch(() => undefined)
        if (stats && stats.mtimeMs >= from && stats.mtimeMs <= until) found.push(path)
      }
    }
  }
  return found
}
