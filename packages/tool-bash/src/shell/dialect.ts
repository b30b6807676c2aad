// A shell runs a small driver, which reads one request to a line and answers each with a report. Reports travel
// apart from the output, so nothing that a command prints can pass for one.

/** What the driver sends when it has started, after each command, and as it exits. */
export interface Report {
  exitCode: number
  /** The driver is exiting. */
  isLast: boolean
  /** The shell's folder was deleted, so it went back to where it started. */
  lostFolder: boolean
  /** The options to turn on again for the next command. */
  options: string
  cwd: Buffer
  /** A script that sets the exported variables. */
  exports: Buffer
}

export interface DriverOptions {
  /** Starts each report, and is the value of the tag variable. */
  token: string
  /** A job's command gets the shell's stdin. */
  isJob: boolean
  /** Output goes to a named pipe that each request gives. Otherwise it is inherited, and ends with NUL token NUL. */
  usesFifo: boolean
  /** Where a driver that leaves its stdin to the commands connects for its requests. */
  address: string
  /** For output that the shell decodes before we get it. */
  fallbackEncodings: readonly string[]
}

interface Request {
  script: Buffer
  fifo: string
  /** From the latest report. */
  options: string
  /** The driver exits afterwards, with the script's exit code. */
  isLast: boolean
}

export interface Dialect {
  /** The arguments and variables that start the driver. */
  driver(options: DriverOptions): { args: string[]; env: Record<string, string> }
  /** The line that carries a request. */
  request(request: Request): Buffer
  /** A script that takes a new shell from its first report to `wanted`. It fails if the folder is gone. */
  restore(first: Report, wanted: Report, token: string): Buffer
}

const FIELDS = 6

/** Gives a function that is fed bytes and calls back with each report: NUL, the token, and six fields, each ending in NUL. */
export function reportParser(token: string, onReport: (report: Report) => void): (chunk: Buffer) => void {
  const start = `\0${token}\0`
  let pending = ''
  return (chunk) => {
    // Latin-1 keeps the bytes of names and values that are in another encoding.
    pending += chunk.toString('latin1')
    for (let at = pending.indexOf(start); at >= 0; at = pending.indexOf(start)) {
      const fields = pending.slice(at + start.length).split('\0')
      if (fields.length <= FIELDS) return
      pending = fields.slice(FIELDS).join('\0')
      const [exitCode, last, lost, options = '', cwd = '', exports = ''] = fields
      onReport({
        exitCode: Number(exitCode),
        isLast: Boolean(last),
        lostFolder: Boolean(lost),
        options,
        cwd: Buffer.from(cwd, 'latin1'),
        exports: Buffer.from(exports, 'latin1'),
      })
    }
    pending = pending.slice(-start.length)
  }
}
