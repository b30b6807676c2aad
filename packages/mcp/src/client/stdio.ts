import type { ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { ReadBuffer, serializeMessage } from '@modelcontextprotocol/sdk/shared/stdio.js'
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js'
import { codeOf, messageOf } from '@tackle/plumbing'
import { clip, decode } from '@tackle/text'
import spawn from 'cross-spawn'
import { within } from '../within.ts'
import { HAS_GROUPS, signalTree, watchOver } from './process-tree.ts'

export interface Program {
  command: string
  args: string[]
  env: NodeJS.ProcessEnv
  cwd: string
}

/** How long a server gets at each step of being ended: closed stdin, SIGTERM, SIGKILL. */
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
  private child: ChildProcess | undefined
  private stderr: Buffer[] = []
  private stopWatching = () => {}
  private exited: Promise<unknown> = Promise.resolve()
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
    // cross-spawn finds and quotes for npx.cmd and the like on Windows.
    const child = spawn(command, args, { env, cwd, detached: HAS_GROUPS, windowsHide: true })
    this.child = child
    if (child.pid !== undefined) this.stopWatching = watchOver(child.pid)
    this.exited = once(child, 'exit').then(
      ([code, signal]) => this.fail(`it exited ${signal ? `on ${signal}` : `with code ${code}`}`),
      (error) => this.fail(codeOf(error) === 'ENOENT' ? `the command "${command}" was not found` : messageOf(error)),
    )
    this.drained = new Promise((resolve) => child.once('close', resolve))
    // A broken pipe is reported as the exit that caused it.
    child.stdin?.on('error', () => {})
    child.stdout?.on('data', (chunk: Buffer) => this.receive(chunk))
    child.stderr?.on('data', (chunk: Buffer) => {
      this.stderr = [...this.stderr, chunk].slice(-STDERR_CHUNKS)
    })
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.child?.stdin?.write(serializeMessage(message))
  }

  close(): Promise<void> {
    this.closing ??= this.end()
    return this.closing
  }

  private async end(): Promise<void> {
    const { child } = this
    if (child) {
      child.stdin?.end()
      if (!(await within(GRACE_MS, this.exited))) {
        await signalTree(child, 'SIGTERM')
        await within(GRACE_MS, this.exited)
      }
      // A group outlasts its leader. On Windows the id of a process that has exited may be another's by now.
      if (HAS_GROUPS) await signalTree(child, 'SIGKILL')
      this.stopWatching()
      await within(GRACE_MS, this.drained)
      child.stdout?.destroy()
      child.stderr?.destroy()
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
