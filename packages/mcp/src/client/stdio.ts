import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client'
import { codeOf, messageOf } from '@tackle/plumbing'
import { type Subprocess, startProcess } from '@tackle/subprocess'
import { clip, decode } from '@tackle/text'
import { within } from '../within.ts'

export interface Program {
  command: string
  args: string[]
  env: NodeJS.ProcessEnv
  cwd: string
}

/** How long a server gets to end by itself once its stdin has closed. */
const GRACE_MS = 1000
/** Whole chunks are kept, so that no character is split. */
const STDERR_CHUNKS = 16
const LAST_WORDS_BYTES = 600

/** In place of the SDK's stdio transport, which ends only the process that it started, and only on a clean close. */
export class ProcessTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void
  onclose?: () => void
  /** Why the server is gone, if it went of its own accord. */
  fault: string | undefined
  private readonly program: Program
  private readonly buffer = new ReadBuffer()
  private started: Promise<Subprocess> | undefined
  private stderr: Buffer[] = []
  private drained: Promise<unknown> = Promise.resolve()
  private closing: Promise<void> | undefined

  constructor(program: Program) {
    this.program = program
  }

  /** The end of what the server wrote to stderr, on one line and without stack frames. */
  get lastWords(): string {
    const text = decode(Buffer.concat(this.stderr)).text.replace(/^ {4}at .*$/gm, '')
    return clip(text, { maxBytes: LAST_WORDS_BYTES }).text.replace(/\s+/g, ' ').trim()
  }

  async start(): Promise<void> {
    const { command, args, env, cwd } = this.program
    this.started = startProcess(command, args, { env, cwd })
    const { child, exited } = await this.started.catch((error) => {
      this.fail(codeOf(error) === 'ENOENT' ? `the command "${command}" was not found` : messageOf(error))
      throw error
    })
    void exited.then(({ exitCode, signal }) =>
      this.fail(`it exited ${signal ? `on ${signal}` : `with code ${exitCode}`}`),
    )
    this.drained = new Promise((resolve) => child.once('close', resolve))
    child.stdout.on('data', (chunk: Buffer) => this.receive(chunk))
    child.stderr.on('data', (chunk: Buffer) => {
      this.stderr = [...this.stderr, chunk].slice(-STDERR_CHUNKS)
    })
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const server = await this.started
    server?.child.stdin.write(serializeMessage(message))
  }

  close(): Promise<void> {
    this.closing ??= this.end()
    return this.closing
  }

  private async end(): Promise<void> {
    const server = await this.started?.catch(() => undefined)
    if (server) {
      server.child.stdin.end()
      await within(GRACE_MS, server.exited)
      await server.stop()
      await within(GRACE_MS, this.drained)
      server.child.stdout.destroy()
      server.child.stderr.destroy()
    }
    this.onclose?.()
  }

  private fail(fault: string): void {
    if (!this.closing) this.fault = fault
    void this.close()
  }

  private receive(chunk: Buffer): void {
    try {
      this.buffer.append(chunk)
    } catch (error) {
      this.fail(`it sent too long a message (${messageOf(error)})`)
    }
    for (;;) {
      try {
        const message = this.buffer.readMessage()
        if (!message) return
        this.onmessage?.(message)
      } catch {
        // Many servers print a banner or a log line on stdout.
      }
    }
  }
}
