import { once } from 'node:events'
import { fstatSync } from 'node:fs'
import { ConfigError } from '@tackle/host'
import { decode } from '@tackle/text'
import { report } from './output.ts'

const MAX_INPUT_BYTES = 10 * 1024 * 1024
const PATIENCE_MS = 3000
const SOCKET_PATIENCE_MS = 500

/** What is piped or redirected to the command, in any encoding; '' for a terminal. */
export async function readPipedInput(isRequired: boolean): Promise<string> {
  const stats = fstatSync(0)
  if (stats.isCharacterDevice() || process.stdin.readableEnded) return ''
  // A parent program often leaves a socket as our stdin and never writes to it or closes it. A shell's pipe always ends.
  if (stats.isSocket() && !isRequired && !(await hasInputSoon())) return ''

  const reminder = setTimeout(report, PATIENCE_MS, 'Waiting for the piped input to end. To give none, add < /dev/null.')
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of process.stdin) {
      size += chunk.length
      if (size > MAX_INPUT_BYTES) throw new ConfigError('the piped input is over 10 MB. Save it, and name the file.')
      chunks.push(chunk)
    }
  } finally {
    clearTimeout(reminder)
  }
  return decode(Buffer.concat(chunks)).text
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
