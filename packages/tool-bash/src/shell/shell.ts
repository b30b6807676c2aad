import { finished } from 'node:stream/promises'
import type { Sink } from './channel.ts'
import { type Report, reportParser } from './dialect.ts'
import { type Driver, type ShellOptions, startDriver } from './start.ts'

const START_TIMEOUT_MS = 30_000
const LAST_REPORT_WAIT_MS = 200
const MAX_COMPLAINT_LENGTH = 1000
const MAX_UNREAD_INPUT_BYTES = 1024 * 1024

/** How a command ended. */
export interface Ending {
  exitCode: number | null
  signal: string | null
  timedOut: boolean
}

export interface RunOptions {
  onOutput?: Sink
  /** Without it, the command may run for ever. */
  timeoutMs?: number | undefined
  signal?: AbortSignal
  /** The shell ends with the command, once what that left running with `&` has ended too. */
  isLast?: boolean
}

type Outcome = Report | 'exit' | 'timeout' | 'cancel'

/** One shell process, from its start to its end. It runs one command at a time. */
export class Shell {
  /** The latest report. */
  state: Report | undefined
  private readonly driver: Driver
  private settle: ((outcome: Outcome) => void) | undefined
  private running: Promise<unknown> | undefined
  private closing: Promise<void> | undefined
  private stopping: Promise<NodeJS.Signals> | undefined

  private constructor(driver: Driver) {
    this.driver = driver
    void driver.subprocess.exited.then(async () => {
      this.settle?.('exit')
      await this.stop()
      await driver.subprocess.outliveSurvivors()
      await this.close()
    })
    const parse = reportParser(driver.token, (report) => {
      this.state = report
      if (!report.isLast) this.settle?.(report)
    })
    driver.reports.on('data', parse)
  }

  static async start(
    options: ShellOptions,
    { isJob, signal }: { isJob: boolean; signal: AbortSignal },
  ): Promise<Shell> {
    const failure = (cause: string) => new Error(`The shell ${options.program.path} did not start: ${cause}`)
    const driver = await startDriver(options, isJob).catch((error: Error) => {
      throw failure(error.message)
    })
    let complaint = ''
    const note = (chunk: Buffer) => (complaint = (complaint + chunk).slice(0, MAX_COMPLAINT_LENGTH))
    driver.subprocess.child.stderr.on('data', note)
    const shell = new Shell(driver)
    await shell.exchange(undefined, { timeoutMs: START_TIMEOUT_MS, signal }).catch((error: Error) => {
      complaint = error.message
      return shell.close()
    })
    driver.subprocess.child.stderr.off('data', note)
    if (shell.isAlive) return shell
    await shell.close()
    throw failure(complaint.trim() || 'it ended or was stopped before it answered.')
  }

  get isAlive(): boolean {
    return this.stopping === undefined
  }

  /** It has ended, but processes that earlier commands left running have not. */
  get hasSurvivors(): boolean {
    return this.driver.subprocess.hasSurvivors
  }

  /** The limits that it was started under still hold. */
  async isIntact(): Promise<boolean> {
    return this.driver.isIntact()
  }

  /** Runs a command. After a timeout or a cancel the shell has ended, with all that this command started. */
  run(command: string, options: RunOptions): Promise<Ending> {
    if (!options.isLast) this.driver.subprocess.spareRunning()
    return this.exchange(Buffer.from(command), options)
  }

  /** Takes on another shell's exported variables and folder. False if that folder is gone. */
  async restore(wanted: Report, signal: AbortSignal): Promise<boolean> {
    const script = this.state && this.driver.dialect.restore(this.state, wanted, this.driver.token)
    const { exitCode } = await this.exchange(script, { timeoutMs: START_TIMEOUT_MS, signal })
    return exitCode === 0
  }

  /** Writes to a job's stdin, or closes it when `data` is empty. */
  write(data: string): void {
    const { stdin } = this.driver.subprocess.child
    if (!stdin.writable) throw new Error("The job's input is closed. Start another job.")
    if (stdin.writableLength > MAX_UNREAD_INPUT_BYTES) throw new Error('The job is not reading its input.')
    if (data === '') stdin.end()
    else stdin.write(data)
  }

  /** Resolves when the shell and all that it started are gone. */
  close(): Promise<void> {
    this.settle?.('cancel')
    this.closing ??= this.stopAll()
    return this.closing
  }

  /** Resolves when the shell and what its latest command started are gone. Gives the last signal that it took. */
  stop(): Promise<NodeJS.Signals> {
    this.stopping ??= this.stopTree()
    return this.stopping
  }

  private exchange(script: Buffer | undefined, options: RunOptions): Promise<Ending> {
    const ending = this.send(script, options)
    this.running = ending.catch(() => {})
    return ending
  }

  /** Sends the script, if there is one, and waits for the next report or the end of the shell. */
  private async send(script: Buffer | undefined, options: RunOptions): Promise<Ending> {
    const { onOutput, timeoutMs, signal, isLast = false } = options
    const { channel, dialect, requests, subprocess } = this.driver
    let timer: NodeJS.Timeout | undefined
    const cancel = () => this.settle?.('cancel')
    const outcome = new Promise<Outcome>((resolve) => {
      this.settle = resolve
      if (timeoutMs !== undefined) timer = setTimeout(resolve, timeoutMs, 'timeout')
    })
    signal?.addEventListener('abort', cancel)
    try {
      const fifo = await channel.begin(onOutput ?? (() => {}))
      if (signal?.aborted || !this.isAlive) cancel()
      else if (script) requests.write(dialect.request({ script, fifo, isLast, options: this.state?.options ?? '' }))

      const result = await outcome
      if (typeof result === 'object') return { exitCode: result.exitCode, signal: null, timedOut: false }
      const lastSignal = await this.stop()
      if (result === 'exit') return { ...(await subprocess.exited), timedOut: false }
      return { exitCode: null, signal: lastSignal, timedOut: result === 'timeout' }
    } finally {
      clearTimeout(timer)
      signal?.removeEventListener('abort', cancel)
      await channel.end()
    }
  }

  private async stopAll(): Promise<void> {
    const { subprocess, release } = this.driver
    subprocess.spareNothing()
    await Promise.all([this.stop(), this.running])
    if (subprocess.hasSurvivors) await subprocess.stop()
    release()
  }

  private async stopTree(): Promise<NodeJS.Signals> {
    const { subprocess, requests, reports } = this.driver
    const signal = await subprocess.stop(() => requests.end())
    const patience = new AbortController()
    const timer = setTimeout(() => patience.abort(), LAST_REPORT_WAIT_MS)
    await finished(reports, { writable: false, signal: patience.signal }).catch(() => {})
    clearTimeout(timer)
    return signal
  }
}
