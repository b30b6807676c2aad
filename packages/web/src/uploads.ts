import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { readFile, rm, writeFile } from 'node:fs/promises'
import type { IncomingMessage } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Attachment } from '@tackle/runtime'
import { MAX_ATTACHMENT_BYTES } from '@tackle/runtime/attached-files'
import { HttpError, readBytes } from './http.ts'

/** The files that are attached to drafts. Each is kept until it is sent, or the server stops. */
export class Uploads {
  private readonly files = new Map<string, { name: string; path: string }>()
  private folder: string | undefined

  async add(name: string, request: IncomingMessage): Promise<string> {
    const bytes = await readBytes(request, MAX_ATTACHMENT_BYTES, 'Put it in the working folder, and name it with @.')
    this.folder ??= mkdtempSync(join(tmpdir(), 'tackle-uploads-'))
    const id = randomUUID()
    const path = join(this.folder, id)
    await writeFile(path, bytes)
    this.files.set(id, { name, path })
    return id
  }

  /** If `send` fails the files stay, so that the draft can be sent again. */
  async spend<T>(ids: string[], send: (files: Attachment[]) => Promise<T>): Promise<T> {
    const result = await send(await Promise.all(ids.map((id) => this.read(id))))
    await Promise.all(ids.map((id) => this.remove(id)))
    return result
  }

  async remove(id: string): Promise<void> {
    const file = this.files.get(id)
    this.files.delete(id)
    if (file) await rm(file.path, { force: true })
  }

  close(): void {
    if (this.folder) rmSync(this.folder, { recursive: true, force: true })
  }

  private async read(id: string): Promise<Attachment> {
    const file = this.files.get(id)
    if (file) return { name: file.name, bytes: await readFile(file.path) }
    const cause = 'An attached file is gone: it has been sent already, or the server was restarted.'
    throw new HttpError('not_found', `${cause} Remove it, and attach it again.`)
  }
}
