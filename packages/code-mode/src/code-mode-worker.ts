// The thread that runs one piece of code. The host ends it.

import { parentPort, workerData } from 'node:worker_threads'
import { clip } from '@tackle/text'
import { compile } from './compile.ts'
import type { CallReply, Ending, FromWorker, Job } from './protocol.ts'
import { Sandbox } from './sandbox.ts'

const job: Job = workerData

/** Further calls wait in the sandbox, where they count against its memory. */
const MAX_PENDING_CALLS = 16
const MAX_ENDING_BYTES = 1024 * 1024
const SYNTAX_ADVICE = 'Nothing was run. Give the body of an async function, with no import or export.'
const FULL = `The code ran out of memory (${job.memoryMb} MB). Hold less data at a time.`
const STUCK = 'The code waits for a promise that nothing will settle. Only calls of tools can be awaited.'

const post = (message: FromWorker) => parentPort?.postMessage(message)

const sandbox = await Sandbox.create(job, boundedLog(job.maxLogBytes))
let taken = 0
let pending = 0

parentPort?.on('message', receive)
post({ type: 'started' })
step(() => sandbox.start(compile(job.code)))

function receive({ id, json }: CallReply): void {
  pending--
  step(() => sandbox.settle(id, json))
}

/** Gives the code something new, and runs it until it has to wait. */
function step(prompt: () => void): void {
  try {
    prompt()
    const ending = sandbox.advance()
    if (ending) end(ending, sandbox.countUnsent())
    else sendCalls()
  } catch (error) {
    end({ type: 'threw', message: `${error}${error instanceof SyntaxError ? `. ${SYNTAX_ADVICE}` : ''}` })
  }
}

function sendCalls(): void {
  for (; pending < MAX_PENDING_CALLS; pending++) {
    const call = sandbox.takeCall()
    if (!call) break
    post({ type: 'call', id: taken++, ...call })
  }
  if (pending === 0) end({ type: 'threw', message: STUCK })
}

function end(ending: Ending, unsent = 0): void {
  parentPort?.off('message', receive)
  post({ type: 'ended', ending: sandbox.isOutOfMemory ? { type: 'threw', message: FULL } : bounded(ending), unsent })
}

/** Each line is posted at once, so that the host has it even if it has to end the thread. */
function boundedLog(maxBytes: number): (text: string) => void {
  let room = maxBytes
  return (text) => {
    if (room < 0) return
    const kept = clip(text, { maxBytes: room })
    room = kept.omittedBytes > 0 ? -1 : room - Buffer.byteLength(text) - 1
    post({ type: 'log', text: room < 0 ? `${kept.text}\n[The log is full; later lines are left out.]` : text })
  }
}

function bounded(ending: Ending): Ending {
  const limits = { maxBytes: MAX_ENDING_BYTES }
  if (ending.type === 'threw') return { type: 'threw', message: clip(ending.message, limits).text }
  const { text, omittedBytes } = clip(ending.json ?? '', limits)
  return omittedBytes > 0 ? { type: 'returned', json: JSON.stringify(text) } : ending
}
