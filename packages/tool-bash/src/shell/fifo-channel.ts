import { execFile } from 'node:child_process'
import { closeSync, constants, existsSync, mkdirSync, openSync, readSync, rmSync } from 'node:fs'
import { Socket } from 'node:net'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { systemEnvironment } from '@tackle/subprocess'
import type { Channel, Sink } from './channel.ts'

/** The most that a pipe can hold. Anything beyond it was written after the command had ended. */
const MAX_PIPE_BYTES = 1024 * 1024
const scratch = Buffer.allocUnsafe(64 * 1024)

interface Fifo {
  path: string
  reader: number
  /** Our own writing end, which keeps the reader from seeing an end of file between commands. */
  keeper: number
}

/**
 * A named pipe, which the shell opens for each command. It serves again unless a process that the command left behind
 * still holds it; then that process keeps it, and the next command gets a new one. Node's own pipes would not do:
 * they are sockets, on which `> /dev/stderr` fails.
 */
export class FifoChannel implements Channel {
  private readonly folder: string
  private readonly sockets = new Set<Socket>()
  private current: Fifo | undefined
  private sink: Sink | undefined
  private count = 0

  constructor(folder: string) {
    this.folder = folder
  }

  async begin(sink: Sink): Promise<string> {
    if (this.current && !existsSync(this.current.path)) this.retire()
    this.current ??= await this.create()
    this.sink = sink
    return this.current.path
  }

  end(): void {
    const fifo = this.current
    if (!fifo) return
    closeSync(fifo.keeper)
    const isFree = this.drain(fifo.reader)
    this.sink = undefined
    this.current = undefined
    if (isFree && existsSync(fifo.path)) this.current = { ...fifo, keeper: openKeeper(fifo.path) }
    else rmSync(fifo.path, { force: true })
  }

  close(): void {
    this.retire()
    for (const socket of this.sockets) socket.destroy()
  }

  private retire(): void {
    if (this.current) closeSync(this.current.keeper)
    this.current = undefined
  }

  private async create(): Promise<Fifo> {
    // A command may have emptied the temporary folder.
    mkdirSync(this.folder, { recursive: true, mode: 0o700 })
    const path = join(this.folder, `output-${++this.count}`)
    await promisify(execFile)('mkfifo', ['-m', '600', path], { env: systemEnvironment() })
    const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)
    const keeper = openKeeper(path)
    const socket = new Socket({ fd: reader, writable: false }).unref()
    this.sockets.add(socket)
    socket.on('data', (chunk: Buffer) => this.current?.path === path && this.sink?.(chunk))
    socket.on('close', () => this.sockets.delete(socket))
    return { path, reader, keeper }
  }

  /** Reads what is waiting, and says whether every writer has gone. */
  private drain(reader: number): boolean {
    for (let total = 0; total <= MAX_PIPE_BYTES; ) {
      let size: number
      try {
        size = readSync(reader, scratch)
      } catch {
        // EAGAIN: the pipe is empty, but still open somewhere.
        return false
      }
      if (size === 0) return true
      this.sink?.(Buffer.from(scratch.subarray(0, size)))
      total += size
    }
    return false
  }
}

function openKeeper(path: string): number {
  return openSync(path, constants.O_WRONLY | constants.O_NONBLOCK)
}
