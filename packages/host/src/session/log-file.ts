import { closeSync, fstatSync, ftruncateSync, openSync, renameSync, rmSync, writeFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, makePrivateFolder, messageOf } from '@tackle/plumbing'
import type { LoggedEvent, SessionHeader } from './events.ts'
import { lineAt, NEWLINE } from './lines.ts'
import { lockSession } from './lock.ts'
import { outlineOf } from './outline.ts'
import { LOG_NAME, StoredLog } from './stored-log.ts'

/** The one writer of a session's log. */
export class LogFile {
  private readonly path: string
  private readonly descriptor: number
  private readonly unlock: () => void
  private size: number

  private constructor(path: string, size: number, unlock: () => void) {
    this.path = path
    this.descriptor = openSync(path, 'r+')
    this.size = size
    this.unlock = unlock
  }

  static create(folder: string, header: SessionHeader, events: Iterable<LoggedEvent> = []): LogFile {
    const path = join(folder, LOG_NAME)
    let unlock: (() => void) | undefined
    try {
      unlock = lockSession(makePrivateFolder(folder))
      // Renamed into place, so that a log is never seen without its header, or half copied.
      const size = writeLog(`${path}.new`, header, events)
      renameSync(`${path}.new`, path)
      return new LogFile(path, size, unlock)
    } catch (error) {
      if (unlock) rmSync(`${path}.new`, { force: true })
      unlock?.()
      throw writeError(path, error)
    }
  }

  /** Locks a log, and repairs a torn last line. */
  static open(folder: string): { file: LogFile; stored: StoredLog } {
    const unlock = lockSession(folder)
    try {
      const stored = new StoredLog(folder)
      const file = new LogFile(stored.path, stored.end, unlock)
      if (lineAt(stored.path, stored.end).length > 0) ftruncateSync(file.descriptor, stored.end)
      if (lineAt(stored.path, stored.end - 1)[0] !== NEWLINE) file.append('')
      return { file, stored }
    } catch (error) {
      unlock()
      throw error
    }
  }

  /** Synchronous, so that an event is in the file before anything depends on it. */
  append(line: string): void {
    const bytes = Buffer.from(`${line}\n`)
    try {
      for (let done = 0; done < bytes.length; ) {
        done += writeSync(this.descriptor, bytes, done, bytes.length - done, this.size + done)
      }
    } catch (error) {
      ftruncateSync(this.descriptor, this.size)
      throw writeError(this.path, error)
    }
    this.size += bytes.length
  }

  /** Scans what is new, so that a later resume need not. */
  updateOutline(): void {
    try {
      outlineOf(this.path, lineAt(this.path, 0).length)
    } catch {
      // The log may have been deleted under us. A resume is only slower without the outline.
    }
  }

  close(): void {
    closeSync(this.descriptor)
    this.unlock()
  }
}

/** Returns the size of the file. */
function writeLog(path: string, header: SessionHeader, events: Iterable<LoggedEvent>): number {
  const descriptor = openSync(path, 'w', 0o600)
  try {
    writeFileSync(descriptor, `${JSON.stringify(header)}\n`)
    for (const event of events) writeFileSync(descriptor, `${JSON.stringify(event)}\n`)
    return fstatSync(descriptor).size
  } finally {
    closeSync(descriptor)
  }
}

function writeError(path: string, cause: unknown): Error {
  const isFull = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(cause) ?? '')
  const advice = isFull
    ? 'the disk is full. Free some space, then continue the session.'
    : `${messageOf(cause)}. Set TACKLE_HOME to a folder that you can write to.`
  return new Error(`Cannot write the session log ${path}: ${advice}`, { cause })
}
