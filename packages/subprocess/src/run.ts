import type { Readable } from 'node:stream'
import { type Exit, type StartOptions, startProcess } from './subprocess.ts'

const DEFAULT_MAX_OUTPUT_BYTES = 1024 * 1024
/** How long to wait for the end of a pipe that an escaped process holds open. */
const DRAIN_WAIT_MS = 500

export interface RunOptions extends StartOptions {
  /** Written to stdin, which is then closed. */
  input?: string | Uint8Array | undefined
  /** Without it, the program may run for ever. */
  timeoutMs?: number | undefined
  /** Stops the program, after which the run rejects with the signal's reason. */
  signal?: AbortSignal | undefined
  /** How much of the end of each stream is kept. Default: 1 MB. */
  maxOutputBytes?: number
}

export interface RunResult extends Exit {
  stdout: Buffer
  stderr: Buffer
  timedOut: boolean
}

/** Runs a program to its end, and then stops whatever it left running. Rejects if it cannot start. */
export async function runProcess(file: string, args: readonly string[], options: RunOptions = {}): Promise<RunResult> {
  const { input, timeoutMs, signal, maxOutputBytes = DEFAULT_MAX_OUTPUT_BYTES } = options
  signal?.throwIfAborted()
  const subprocess = await startProcess(file, args, options)
  const { child, exited } = subprocess
  const closed = new Promise((resolve) => child.once('close', resolve))
  const stdout = keepEnd(child.stdout, maxOutputBytes)
  const stderr = keepEnd(child.stderr, maxOutputBytes)
  child.stdin.end(input)

  const timedOut = (await waitFor(exited, timeoutMs, signal)) === 'timeout'
  const lastSignal = await subprocess.stop()
  await waitFor(closed, DRAIN_WAIT_MS)
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy()
  signal?.throwIfAborted()
  const exit = timedOut ? { exitCode: null, signal: lastSignal } : await exited
  return { ...exit, timedOut, stdout: stdout(), stderr: stderr() }
}

async function waitFor(event: Promise<unknown>, timeoutMs?: number, signal?: AbortSignal) {
  let timer: NodeJS.Timeout | undefined
  let cancel = () => {}
  const outcome = await new Promise<'done' | 'timeout' | 'cancel'>((resolve) => {
    cancel = () => resolve('cancel')
    if (signal?.aborted) cancel()
    signal?.addEventListener('abort', cancel)
    // The immediate lets what has already happened be seen first.
    if (timeoutMs !== undefined) timer = setTimeout(() => setImmediate(resolve, 'timeout'), timeoutMs)
    void event.then(() => resolve('done'))
  })
  clearTimeout(timer)
  signal?.removeEventListener('abort', cancel)
  return outcome
}

function keepEnd(stream: Readable, maxBytes: number): () => Buffer {
  let chunks: Buffer[] = []
  let size = 0
  const end = () => Buffer.concat(chunks).subarray(-maxBytes)
  stream.on('data', (chunk: Buffer) => {
    chunks.push(chunk)
    size += chunk.length
    if (size <= 2 * maxBytes) return
    chunks = [end()]
    size = maxBytes
  })
  return end
}
