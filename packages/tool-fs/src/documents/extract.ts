import { once } from 'node:events'
import { resolveExtra } from '@tackle/extras'
import { codeOf, messageOf, startWorker } from '@tackle/plumbing'
import { formatBytes } from '@tackle/text'
import type { Extracted, Job } from './job.ts'

const LIMITS = { milliseconds: 60_000, bytes: 1024 * 1024 * 1024 }
const MEMORY_CHECK_MS = 50

/** Reads a document in a thread, which is stopped when it takes too much time or memory. */
export async function extractText(job: Job, name: string, signal?: AbortSignal, limits = LIMITS): Promise<Extracted> {
  // Throws, with the command to run, if the readers are not installed.
  resolveExtra('documents', 'mammoth', job.home)
  const tooLarge = `it needs over ${formatBytes(limits.bytes)} of memory`
  const overrun = new AbortController()
  const timer = setTimeout(() => overrun.abort(`it takes over ${limits.milliseconds / 1000} s`), limits.milliseconds)
  // What a small file unpacks to lies outside the heap, where the thread's own limit does not see it.
  const ceiling = process.memoryUsage.rss() + limits.bytes
  const watch = setInterval(() => process.memoryUsage.rss() > ceiling && overrun.abort(tooLarge), MEMORY_CHECK_MS)

  const starting = startWorker('document-worker', import.meta.url, {
    workerData: job,
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.bytes / 1024 / 1024 },
    // The libraries print their warnings.
    stdout: true,
    stderr: true,
  })
  try {
    const stop = AbortSignal.any([overrun.signal, ...(signal ? [signal] : [])])
    const [extracted] = await once(await starting, 'message', { signal: stop })
    return extracted
  } catch (error) {
    signal?.throwIfAborted()
    const cause = overrun.signal.reason ?? (codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? tooLarge : causeOf(error))
    throw new Error(`Cannot read ${name} as ${job.kind}: ${cause}. Ask the user for it in another form.`)
  } finally {
    clearTimeout(timer)
    clearInterval(watch)
    await (await starting).terminate()
  }
}

function causeOf(error: unknown): string {
  const message = messageOf(error).replace(/\.$/, '')
  return /password/i.test(message) ? 'it is locked with a password' : `it seems damaged (${message})`
}
