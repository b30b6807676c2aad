import { closeSync, ftruncateSync, openSync, readFileSync, renameSync, writeFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, makePrivateFolder, messageOf } from '@tackle/plumbing'
import type { SessionHeader } from './events.ts'
import { lockSession } from './lock.ts'
import { type ParsedLog, parseLog } from './parse.ts'

export const LOG_NAME = 'log.jsonl'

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

  static create(folder: string, header: SessionHeader, lines = ''): LogFile {
    const path = join(folder, LOG_NAME)
    let unlock: (() => void) | undefined
    try {
      unlock = lockSession(makePrivateFolder(folder))
      const start = Buffer.from(`${JSON.stringify(header)}\n${lines}`)
      // Renamed into place, so that a log is never seen without its header.
      writeFileSync(`${path}.new`, start, { mode: 0o600 })
      renameSync(`${path}.new`, path)
      return new LogFile(path, start.length, unlock)
    } catch (error) {
      unlock?.()
      throw writeError(path, error)
    }
  }

  /** Locks and reads a log, and repairs a torn last line. */
  static open(folder: string): { file: LogFile; log: ParsedLog } {
    const path = join(folder, LOG_NAME)
    const unlock = lockSession(folder)
    try {
      const bytes = readFileSync(path)
      const log = parseLog(bytes, path)
      const file = new LogFile(path, log.intactBytes, unlock)
      if (log.intactBytes < bytes.length) ftruncateSync(file.descriptor, log.intactBytes)
      if (bytes[log.intactBytes - 1] !== 0x0a) file.append('')
      return { file, log }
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

  close(): void {
    closeSync(this.descriptor)
    this.unlock()
  }
}

function writeError(path: string, cause: unknown): Error {
  const isFull = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(cause) ?? '')
  const advice = isFull
    ? 'the disk is full. Free some space, then continue the session.'
    : `${messageOf(cause)}. Set TACKLE_HOME to a folder that you can write to.`
  return new Error(`Cannot write the session log ${path}: ${advice}`, { cause })
}
