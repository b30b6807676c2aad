import { createHash } from 'node:crypto'
import { closeSync, mkdirSync, openSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { formatBytes } from '@tackle/text'

/** A session keeps the full text of this many cut results. */
const MAX_KEPT_OUTPUTS = 20
const PREFIX = 'output-'

/** A private file with the full text of a command or a job, up to a size. A failure to write it fails no command. */
export class OutputFile {
  path: string
  private readonly maxBytes: number
  private readonly hash = createHash('sha256')
  private descriptor: number | undefined
  private size = 0
  private isFull = false
  private problem: string | undefined

  constructor(path: string, maxBytes: number) {
    this.path = path
    this.maxBytes = maxBytes
    this.attempt(() => {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
      this.descriptor = openSync(path, 'w', 0o600)
    })
  }

  append(text: string): void {
    const { descriptor } = this
    if (descriptor === undefined || this.isFull) return
    const whole = Buffer.from(text)
    const room = this.maxBytes - this.size
    this.isFull = whole.length > room
    // Half a character at the end would make the file read as another encoding.
    const bytes = this.isFull ? Buffer.from(new TextDecoder().decode(whole.subarray(0, room), { stream: true })) : whole
    this.size += bytes.length
    this.hash.update(bytes)
    this.attempt(() => writeFileSync(descriptor, bytes))
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor)
    this.descriptor = undefined
  }

  /** Closes the file and names it after its content, so that the same output always gives the same result. */
  keep(): void {
    this.close()
    const folder = dirname(this.path)
    const path = join(folder, `${PREFIX}${this.hash.digest('hex').slice(0, 12)}.txt`)
    this.attempt(() => {
      renameSync(this.path, path)
      this.path = path
      removeOldest(folder)
    })
  }

  /** A sentence that says where the text is. */
  describe(): string {
    if (this.problem) return `The full output could not be saved: ${this.problem}.`
    return `${this.isFull ? `The first ${formatBytes(this.maxBytes)} of the` : 'The full'} output is in ${this.path}`
  }

  private attempt(work: () => void): void {
    try {
      work()
    } catch (error) {
      this.problem ??= error instanceof Error ? error.message : String(error)
      this.close()
    }
  }
}

function removeOldest(folder: string): void {
  const files = readdirSync(folder)
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => ({ path: join(folder, name), time: statSync(join(folder, name)).mtimeMs }))
    .sort((a, b) => b.time - a.time)
  for (const { path } of files.slice(MAX_KEPT_OUTPUTS)) rmSync(path)
}
