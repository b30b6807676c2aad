import { readFileSync, statSync } from 'node:fs'
import { ConfigError, type Content } from '@tackle/host'
import { defaultHome } from '@tackle/host/internal'
import { expandTilde, messageOf, ownCommand } from '@tackle/plumbing'
import { labelAttachment } from '@tackle/runtime/attached-files'
import { formatBytes } from '@tackle/text'
import { readPipedBytes, textIn } from '../stdin.ts'

const MAX_FILE_BYTES = 50 * 1024 * 1024
const PIPED = 'the piped input'

/** The message of a run: its prompt, what is piped to it, and its files. Any fault is a usage error. */
export async function composeMessage(prompt: string, files: string[], signal: AbortSignal): Promise<Content[]> {
  const attached: Content[] = []
  for (const file of files) attached.push(...(await attachFile(file, signal)))
  const bytes = await readPipedBytes(prompt === '' && files.length === 0, signal)
  const piped = textIn(bytes)
  if (piped === undefined) attached.unshift(...(await attachPipedImage(bytes, signal)))
  const text = [prompt, piped ?? ''].filter((part) => part.trim()).join('\n\n')
  if (text !== '') return [{ type: 'text', text }, ...attached]
  if (attached.length > 0) return attached
  throw new ConfigError(`there is no task. Give one: ${ownCommand()} run "fix the failing test"`)
}

async function attachFile(name: string, signal: AbortSignal): Promise<Content[]> {
  const parts = await read(name, () => bytesOf(expandTilde(name)), signal).catch((error: unknown) => {
    throw new ConfigError(`--file ${name}: ${messageOf(error)}`)
  })
  return labelAttachment(name, parts)
}

async function attachPipedImage(bytes: Buffer, signal: AbortSignal): Promise<Content[]> {
  const advice = 'Only text and images can be piped; give a document with --file PATH.'
  const parts = await read(PIPED, () => bytes, signal).catch((error: unknown) => {
    throw new ConfigError(`${messageOf(error)} ${advice}`)
  })
  if (parts.every(({ type }) => type === 'image')) return parts
  throw new ConfigError(`${PIPED} is binary. ${advice}`)
}

async function read(name: string, load: () => Buffer, signal: AbortSignal): Promise<Content[]> {
  const { readAttachment } = await import('@tackle/tool-fs/attachment')
  return readAttachment({ name, bytes: load() }, { home: defaultHome(), signal })
}

function bytesOf(path: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw new Error(`there is no such file. A relative path starts in ${process.cwd()}.`)
  if (!stats.isFile()) throw new Error('it is not a regular file. Name a file, or pipe the text.')
  if (stats.size <= MAX_FILE_BYTES) return readFileSync(path)
  const sizes = `${formatBytes(stats.size)}, over the limit of ${formatBytes(MAX_FILE_BYTES)}`
  throw new Error(`it is ${sizes}. Name it in the prompt, so that the model reads it in parts.`)
}
