import { once } from 'node:events'
import type { Worker } from 'node:worker_threads'
import { startWorker } from '@tackle/plumbing'
import type { Pattern } from '../regex/parse.ts'
import { toJavaScript } from '../regex/translate.ts'
import type { Engine, Hit } from './engine.ts'
import type { Job } from './grep-worker.ts'

/** One thread is kept for the next job, since starting it costs more than most searches. */
let idle: Worker | undefined

/** Matches with JavaScript's regexes. They backtrack, so they run in a thread that can be stopped. */
export function builtinEngine(pattern: Pattern, signal: AbortSignal): Engine {
  const regex = toJavaScript(pattern)
  return {
    narrow: async () => undefined,
    async *match(pieces) {
      const hits = await run({ regex, multiline: pattern.multiline, texts: pieces.map(({ text }) => text) }, signal)
      for (const [index, piece] of pieces.entries()) yield [piece, hits[index] ?? []]
    },
  }
}

async function run(job: Job, signal: AbortSignal): Promise<Hit[][]> {
  const kept = idle
  idle = undefined
  const worker = kept ?? (await startWorker('grep-worker', import.meta.url))
  try {
    worker.ref()
    worker.postMessage(job)
    const [hits] = await once(worker, 'message', { signal })
    worker.unref()
    idle ??= worker
    return hits
  } finally {
    if (idle !== worker) void worker.terminate()
  }
}
