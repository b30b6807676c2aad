import { Writable } from 'node:stream'

/** Gives the only way to write to stdout. From here on, whatever else is printed there goes to stderr. */
export function claimStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout)
  process.stdout.write = process.stderr.write.bind(process.stderr)
  // A client that has gone is noticed on stdin, so a failed write is no error here.
  return new Writable({ write: (chunk, _encoding, done) => void write(chunk, () => done()) })
}
