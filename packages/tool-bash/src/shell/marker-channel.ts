import type { Readable } from 'node:stream'
import type { Channel, Sink } from './channel.ts'

/** How long to wait for a marker that a command has kept from being written. */
const MARKER_WAIT_MS = 300

/**
 * The shell's own stdout and stderr, where it cannot write to a named pipe. The driver writes a marker to each before
 * it reports. The marker only says that the output has all arrived: it is the report that ends a command.
 */
export class MarkerChannel implements Channel {
  private readonly streams: Readable[]
  private readonly waiting = new Set<Readable>()
  private sink: Sink | undefined
  private onComplete: (() => void) | undefined

  constructor(streams: Readable[], token: string) {
    this.streams = streams
    for (const stream of streams) this.follow(stream, Buffer.from(`\0${token}\0`))
  }

  async begin(sink: Sink): Promise<string> {
    this.sink = sink
    for (const stream of this.streams) if (!stream.closed) this.waiting.add(stream)
    return ''
  }

  async end(): Promise<void> {
    if (this.waiting.size > 0) {
      await new Promise<void>((resolve) => {
        // The immediate lets what is already in the pipes be read first.
        const timer = setTimeout(() => setImmediate(resolve), MARKER_WAIT_MS)
        this.onComplete = () => {
          clearTimeout(timer)
          resolve()
        }
      })
    }
    this.sink = undefined
  }

  close(): void {
    for (const stream of this.streams) stream.destroy()
  }

  private follow(stream: Readable, marker: Buffer): void {
    let held: Buffer = Buffer.alloc(0)
    const complete = () => {
      this.waiting.delete(stream)
      if (this.waiting.size === 0) this.onComplete?.()
    }
    stream.on('close', complete)
    stream.on('data', (chunk: Buffer) => {
      const bytes = held.length > 0 ? Buffer.concat([held, chunk]) : chunk
      const at = bytes.indexOf(marker)
      const end = at >= 0 ? at : startOfPartial(bytes, marker)
      held = bytes.subarray(at >= 0 ? bytes.length : end)
      if (end > 0) this.sink?.(bytes.subarray(0, end))
      if (at >= 0) complete()
    })
  }
}

/** Where `bytes` end in the first part of a marker, else their length. */
function startOfPartial(bytes: Buffer, marker: Buffer): number {
  const at = bytes.lastIndexOf(0)
  return at >= 0 && bytes.subarray(at).equals(marker.subarray(0, bytes.length - at)) ? at : bytes.length
}
