import { Excerpt, type OutputBudget } from './output/excerpt.ts'
import type { OutputFile } from './output/file.ts'
import { LineDecoder } from './output/lines.ts'
import { describeEnding, type JobStatus } from './result.ts'
import type { Ending, Shell } from './shell/shell.ts'

/** How much of its unread output a job keeps at either end. No result holds more. */
const UNREAD_BYTES = 100 * 1024
/** Output seldom comes alone, and the end of the job often follows it. */
const SETTLE_MS = 50

interface JobParts {
  id: number
  command: string
  shell: Shell
  log: OutputFile
  fallbackEncodings: readonly string[]
  timeoutMs: number | undefined
}

/** A command that runs in a shell of its own while the agent goes on. */
export class Job {
  private readonly parts: JobParts
  private readonly decoder: LineDecoder
  private readonly finished: Promise<void>
  private unread = new Excerpt(UNREAD_BYTES)
  private ending: Ending | undefined
  private onOutput: (() => void) | undefined
  private onEnd: (() => void) | undefined

  constructor(parts: JobParts) {
    this.parts = parts
    this.decoder = new LineDecoder(parts.fallbackEncodings)
    this.finished = this.run()
  }

  get status(): JobStatus {
    const { id, command } = this.parts
    return { id, command, running: !this.ending, exitCode: null, signal: null, timedOut: false, ...this.ending }
  }

  get shell(): Shell {
    return this.parts.shell
  }

  get logPath(): string {
    return this.parts.log.path
  }

  describe(): string {
    return `Job ${this.parts.id} ${this.ending ? describeEnding(this.ending) : 'is running'}`
  }

  /** Resolves when the job has ended or the time is up, or with `until: 'output'` when there is some to read. */
  async wait(until: 'output' | 'end', limitMs: number, signal: AbortSignal): Promise<void> {
    if (this.ending || signal.aborted) return
    let timer: NodeJS.Timeout | undefined
    let wake = () => {}
    await new Promise<void>((resolve) => {
      wake = resolve
      timer = setTimeout(wake, limitMs)
      this.onEnd = wake
      signal.addEventListener('abort', wake)
      if (until === 'end') return
      this.onOutput = () => {
        this.onOutput = undefined
        clearTimeout(timer)
        timer = setTimeout(wake, SETTLE_MS)
      }
      if (!this.unread.isEmpty || this.decoder.peek()) this.onOutput()
    })
    this.onOutput = undefined
    clearTimeout(timer)
    signal.removeEventListener('abort', wake)
  }

  /** The output since the last read. */
  read(budget: OutputBudget): { text: string; truncated: boolean } {
    this.add(this.decoder.take())
    const { unread } = this
    this.unread = new Excerpt(UNREAD_BYTES)
    return unread.render(budget, () => this.parts.log.describe())
  }

  write(data: string): void {
    if (this.ending) throw new Error(`${this.describe()}, so it takes no input.`)
    this.shell.write(data)
  }

  async kill(): Promise<void> {
    await this.shell.close()
    await this.finished
  }

  private async run(): Promise<void> {
    const { shell, command, timeoutMs, log } = this.parts
    const onOutput = (chunk: Buffer) => {
      this.add(this.decoder.push(chunk))
      this.onOutput?.()
    }
    const ending = await shell.run(command, { onOutput, timeoutMs, isLast: true }).catch(async (error: Error) => {
      this.add(`The job could not run: ${error.message}\n`)
      await shell.close()
      return { exitCode: 1, signal: null, timedOut: false }
    })
    this.add(this.decoder.end())
    this.ending = ending
    log.append(`\n[${this.describe()}.]\n`)
    log.close()
    this.onEnd?.()
  }

  private add(text: string): void {
    this.unread.add(text)
    this.parts.log.append(text)
  }
}
