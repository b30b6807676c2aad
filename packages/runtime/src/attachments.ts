import { existsSync, mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Agent, BYTES_PER_TOKEN, type Content } from '@tackle/host'
import { makePrivateFolder, messageOf } from '@tackle/plumbing'
import { formatBytes, isBinary } from '@tackle/text'
import { labelAttachment, MAX_ATTACHMENT_BYTES, MAX_ATTACHMENTS } from './attached-files.ts'
import { findWorkspace } from './files.ts'
import { Refusal } from './refusal.ts'

/** A file that the user has pasted, dropped or picked. */
export interface Attachment {
  name: string
  bytes: Buffer
}

/** Of the context window, for the text of all the files of one message. */
const WINDOW_SHARE = 0.2
const MAX_NAME_CHARACTERS = 60

/** Call it before reading a file that may be huge. */
export function requireAttachable(name: string, size: number): void {
  if (size <= MAX_ATTACHMENT_BYTES) return
  const sizes = `${formatBytes(size)}, over the limit of ${formatBytes(MAX_ATTACHMENT_BYTES)}`
  throw new Refusal('invalid', `${name} is ${sizes}. Put it in the working folder, and name it in the message.`)
}

/** The parts of a message for these files. One that the model does not get whole is stored, for its tools. */
export async function attach(agent: Agent, files: readonly Attachment[]): Promise<Content[]> {
  if (files.length > MAX_ATTACHMENTS) {
    throw new Refusal('invalid', `A message takes at most ${MAX_ATTACHMENTS} files.`)
  }
  for (const { name, bytes } of files) requireAttachable(name, bytes.length)
  const room = Math.floor((agent.contextWindow * BYTES_PER_TOKEN * WINDOW_SHARE) / files.length)
  const content: Content[] = []
  for (const file of files) content.push(...labelAttachment(file.name, await partsOf(agent, file, room)))
  return content
}

/** Lets a confined session read what was stored for it. A reload ends the grant, so this is called often. */
export function openStoredAttachments(agent: Agent): void {
  const { session } = agent
  if (!session.isStored || session.turn === 0 || !existsSync(folderOf(agent))) return
  grant(agent)
}

async function partsOf(agent: Agent, file: Attachment, room: number): Promise<Content[]> {
  const { readAttachment } = await import('@tackle/tool-fs/attachment')
  const parts = await readAttachment(file, { home: agent.mount.home }).catch(messageOf)
  const note = (text: string): Content[] => [{ type: 'text', text: `${text}\n[The file is at ${store(agent, file)}]` }]
  if (typeof parts === 'string') return note(`[${parts}]`)
  const [first] = parts
  if (first?.type !== 'text') return parts
  const bytes = Buffer.from(first.text)
  if (bytes.length > room) return note(`${bytes.toString('utf8', 0, room)}\n[This is only its start.]`)
  // The text of a document is not the document, which the user may want changed.
  return isBinary(file.bytes) ? note(first.text) : parts
}

function store(agent: Agent, { name, bytes }: Attachment): string {
  const folder = mkdtempSync(join(makePrivateFolder(folderOf(agent)), 'file-'))
  const path = join(folder, safeName(name))
  writeFileSync(path, bytes, { mode: 0o600 })
  grant(agent)
  return path
}

/** A name that any system can store, and that stays in its folder. The end is kept, for the extension. */
function safeName(given: string): string {
  const base = given.replace(/^.*[\\/]/s, '').replace(/[\p{Cc}<>:"|?*]/gu, '_')
  const name = [...base].slice(-MAX_NAME_CHARACTERS).join('')
  return /^\.*$/.test(name) ? 'file' : name
}

function grant(agent: Agent): void {
  const { session } = agent
  const create = (): { revoke?: (() => void) | undefined } => ({})
  const granted = session.state('runtime.attachments', create, ({ revoke }) => revoke?.())
  granted.revoke?.()
  granted.revoke = findWorkspace(agent)?.grantRead(folderOf(agent), session)
}

function folderOf({ session }: Agent): string {
  return join(session.folder(), 'attachments')
}
