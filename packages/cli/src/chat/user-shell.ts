// `!command`. It is the user who runs it, so no approval, policy or sandbox applies.

import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Agent } from '@tackle/host'
import { startProcess } from '@tackle/subprocess'
import { clip, decode, stripControls } from '@tackle/text'
import { chooseShell } from '@tackle/tool-bash/choose'

const KEPT_BYTES = 256 * 1024
const TOLD = { maxBytes: 16_000, maxLines: 400 }
/** How long to wait for the end of a pipe that an escaped process holds open. */
const DRAIN_WAIT_MS = 500

export interface ShellRequest {
  command: string
  /** The model is not told of it. */
  isPrivate: boolean
}

export interface ShellOutcome {
  output: string
  /** How it ended, unless that was well. */
  problem: string | undefined
}

/** `![alt](url)` is Markdown, and a message. */
export function shellRequestIn(text: string): ShellRequest | undefined {
  const [, marks, command] = /^(!!?)(?![![])\s*(\S.*)$/s.exec(text) ?? []
  return command === undefined ? undefined : { command, isPrivate: marks === '!!' }
}

/** Runs it to its end in the session's folder, with no input, and then stops whatever it left running. */
export async function runUserShell(
  agent: Agent,
  { command, isPrivate }: ShellRequest,
  { signal, onOutput }: { signal: AbortSignal; onOutput(text: string): void },
): Promise<ShellOutcome> {
  const { kind, path } = chooseShell()
  const args = kind === 'bash' || kind === 'sh' ? ['-c', command] : ['-NoProfile', '-Command', command]
  const env = { ...process.env }
  // `!env` would hand the keys to the model.
  if (!isPrivate) for (const name of agent.mount.models.keyVariables()) delete env[name]
  const subprocess = await startProcess(path, args, { cwd: agent.session.header.cwd, env })
  const { stdin, stdout, stderr } = subprocess.child
  const closed = once(subprocess.child, 'close')
  let bytes = Buffer.alloc(0)
  let isCut = false
  const keep = (chunk: Buffer) => {
    isCut ||= bytes.length + chunk.length > KEPT_BYTES
    bytes = Buffer.concat([bytes, chunk]).subarray(-KEPT_BYTES)
    onOutput(chunk.toString())
  }
  stdin.end()
  for (const stream of [stdout, stderr]) stream.on('data', keep)

  if (!signal.aborted) await Promise.race([subprocess.exited, once(signal, 'abort')])
  await subprocess.stop()
  await Promise.race([closed, sleep(DRAIN_WAIT_MS, undefined, { ref: false })])
  for (const stream of [stdout, stderr]) stream.destroy()

  const { exitCode, signalCode } = subprocess.child
  const ending = signal.aborted ? 'cancelled' : (signalCode ?? `exit ${exitCode}`)
  // The first line that is kept may start in the middle of a character.
  const { text } = decode(isCut ? bytes.subarray(bytes.indexOf('\n') + 1) : bytes)
  const output = isCut ? `[The start was cut.]\n${text}` : text
  if (!isPrivate) agent.inject(noticeOf(command, ending, output))
  return { output, problem: ending === 'exit 0' ? undefined : ending }
}

function noticeOf(command: string, ending: string, output: string): string {
  const told = clip(stripControls(output).trimEnd(), TOLD).text || '(no output)'
  return `The user ran a command in a shell of their own (${ending}):\n$ ${command}\n${told}`
}
