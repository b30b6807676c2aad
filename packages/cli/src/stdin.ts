import { once } from 'node:events'
import { fstatSync } from 'node:fs'
import { addAbortSignal } from 'node:stream'
import { ConfigError } from '@tackle/host'
import { ownCommand } from '@tackle/plumbing'
import { decode, isBinary } from '@tackle/text'
import { report } from './output.ts'

const MAX_INPUT_BYTES = 10 * 1024 * 1024
const PATIENCE_MS = 3000
const SOCKET_PATIENCE_MS = 500

/** The piped text, in any encoding; '' for a terminal. */
export async function readPipedInput(isRequired: boolean): Promise<string> {
  const text = textIn(await readPipedBytes(isRequired))
  if (text === undefined)
    throw new ConfigError(`the piped input is binary. Pipe an image to: ${ownCommand()} run "PROMPT"`)
  return text
}

/** Undefined for binary input. A PDF may well be all ASCII. */
export function textIn(bytes: Buffer): string | undefined {
  return isBinary(bytes) || bytes.toString('latin1', 0, 5) === '%PDF-' ? undefined : decode(bytes).text
}

/** What is piped or redirected to the command; nothing for a terminal. */
export async function readPipedBytes(isRequired: boolean, signal?: AbortSignal): Promise<Buffer> {
  const stats = fstatSync(0)
  if (stats.isCharacterDevice() || process.stdin.readableEnded) return Buffer.alloc(0)
  // A parent program often leaves a socket as our stdin and never writes to it or closes it. A shell's pipe always ends.
  if (stats.isSocket() && !isRequired && !(await hasInputSoon())) return Buffer.alloc(0)

  const reminder = setTimeout(report, PATIENCE_MS, 'Waiting for the piped input to end. To give none, add < /dev/null.')
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of signal ? addAbortSignal(signal, process.stdin) : process.stdin) {
      size += chunk.length
      if (size > MAX_INPUT_BYTES) throw new ConfigError('the piped input is over 10 MB. Save it, and name the file.')
      chunks.push(chunk)
    }
  } finally {
    clearTimeout(reminder)
  }
  return Buffer.concat(chunks)
}

async function hasInputSoon(): Promise<boolean> {
  try {
    await once(process.stdin, 'readable', { signal: AbortSignal.timeout(SOCKET_PATIENCE_MS) })
    return process.stdin.readableLength > 0
  } catch {
    report('Nothing came on stdin, so the prompt is sent alone.')
    process.stdin.destroy()
    return false
  }
}
