import type { Worker } from 'node:worker_threads'
import { type Execution, ToolError, type ToolResult } from '@tackle/host'
import { messageOf, startWorker, tryParseJson } from '@tackle/plumbing'
import { loadEngine } from './engine.ts'
import type { CallReply, FromWorker, Job } from './protocol.ts'
import { type Limits, type Outcome, RUN_CODE } from './tool.ts'

const CPU_CHECK_MS = 50

/** Runs the code in a thread of its own. When this settles, the thread and all its calls have ended. */
export async function runCode(code: string, exec: Execution, limits: Limits): Promise<Outcome> {
  const job: Job = {
    engine: await loadEngine(),
    code,
    tools: exec.agent.permittedTools().flatMap(({ name }) => (name === RUN_CODE ? [] : name)),
    memoryMb: limits.memoryMb,
    maxLogBytes: Math.floor(exec.maxResultBytes / 2),
  }
  const run = new Run(await startWorker('code-mode-worker', import.meta.url, { workerData: job }), exec, limits)
  const [ending] = await Promise.allSettled([run.follow()])
  await run.stop()
  const logs = run.logs.join('\n')
  if (ending.status === 'fulfilled') return { result: ending.value, logs }
  const errorCode = ending.reason instanceof ToolError ? ending.reason.code : 'failed'
  throw new ToolError(errorCode, `${messageOf(ending.reason)}${logs && `\nLogged:\n${logs}`}`)
}

class Run {
  readonly logs: string[] = []
  private readonly exec: Execution
  private readonly limits: Limits
  private readonly worker: Worker
  private readonly over = new AbortController()
  private readonly pending = new Set<Promise<unknown>>()
  private callCount = 0
  private argumentBytes = 0
  private cpuWatch: NodeJS.Timeout | undefined

  constructor(worker: Worker, exec: Execution, limits: Limits) {
    this.worker = worker
    this.exec = exec
    this.limits = limits
  }

  /** Gives what the code returns. After an abort it gives nothing, and the host reports the logs with the reason. */
  follow(): Promise<unknown> {
    const { exec, worker } = this
    return new Promise((resolve, reject) => {
      exec.signal.addEventListener('abort', () => resolve(undefined))
      if (exec.signal.aborted) resolve(undefined)
      worker.on('error', reject)
      worker.on('exit', () => reject(new Error('The sandbox ended before the code did.')))
      worker.on('message', (message: FromWorker) => {
        if (message.type === 'log') this.log(message.text)
        else if (this.over.signal.aborted) return
        else if (message.type === 'started') this.watchCpu(reject)
        else if (message.type === 'call') this.call(message).catch(reject)
        else {
          const { ending, unsent } = message
          const left = this.pending.size + unsent
          if (left > 0)
            this.log(`[The code ended before ${left} of its calls did, so those were cancelled. Await each.]`)
          if (ending.type === 'threw') reject(new Error(ending.message))
          else resolve(tryParseJson(ending.json ?? ''))
        }
      })
    })
  }

  async stop(): Promise<void> {
    clearInterval(this.cpuWatch)
    this.over.abort()
    await Promise.allSettled([this.worker.terminate(), ...this.pending])
  }

  private log(text: string): void {
    this.logs.push(text)
    this.exec.progress(`${text}\n`)
  }

  /** Watched from outside, since QuickJS does not check for an interrupt within a long built-in operation. */
  private watchCpu(fail: (error: Error) => void): void {
    const { cpuMs } = this.limits
    const busyMs = () => this.worker.performance.eventLoopUtilization().active
    const spentOnLoading = busyMs()
    this.cpuWatch = setInterval(() => {
      if (busyMs() - spentOnLoading <= cpuMs) return
      fail(
        new ToolError('timeout', `The code timed out after ${cpuMs / 1000} s of computing. Look for an endless loop.`),
      )
    }, CPU_CHECK_MS)
  }

  private async call({ id, name, json }: FromWorker & { type: 'call' }): Promise<void> {
    const { maxCalls, memoryMb } = this.limits
    if (++this.callCount > maxCalls) throw new Error(`The code was stopped after ${maxCalls} calls. Do less at a time.`)
    // The session's log keeps the arguments, outside the sandbox's memory.
    this.argumentBytes += Buffer.byteLength(name + json)
    if (this.argumentBytes > memoryMb * 1024 * 1024) {
      throw new Error(`The code was stopped: the arguments of its calls came to over ${memoryMb} MB.`)
    }
    // Each level would have the limits afresh.
    if (name === RUN_CODE) throw new Error(`${RUN_CODE} cannot call itself. Write a function instead.`)

    const call = this.exec.call(name, json, { signal: this.over.signal })
    this.pending.add(call)
    const result = await call.finally(() => this.pending.delete(call))
    this.worker.postMessage({ id, json: serialise(result) } satisfies CallReply)
  }
}

function serialise(result: ToolResult): string {
  const reply = result.ok ? { value: result.value } : { error: result.error }
  return JSON.stringify(reply, (_key, value) => (typeof value === 'bigint' ? String(value) : value))
}
