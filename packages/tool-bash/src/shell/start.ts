import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { createServer, Socket } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { PassThrough, type Readable, type Writable } from 'node:stream'
import { type Subprocess, startProcess } from '@tackle/subprocess'
import type { ShellProgram } from '../choose.ts'
import type { Launch } from '../wrapper.ts'
import type { Channel } from './channel.ts'
import type { Dialect } from './dialect.ts'
import { shellEnvironment } from './environment.ts'
import { FifoChannel } from './fifo-channel.ts'
import { MarkerChannel } from './marker-channel.ts'
import { posixDialect } from './posix.ts'
import { powershellDialect } from './powershell.ts'

export interface ShellOptions {
  program: ShellProgram
  cwd: string
  hiddenVariables: readonly string[]
  fallbackEncodings: readonly string[]
  wrap?: ((launch: Launch, pipes: string) => Promise<Launch>) | undefined
}

/** A driver's process, and the pipes to it. */
export interface Driver {
  subprocess: Subprocess
  dialect: Dialect
  token: string
  requests: Writable
  reports: Readable
  channel: Channel
  isIntact(): boolean | Promise<boolean>
  /** Closes the pipes, once the processes are gone. */
  release(): void
}

export async function startDriver(options: ShellOptions, isJob: boolean): Promise<Driver> {
  const { program, cwd, wrap, fallbackEncodings } = options
  if (!existsSync(cwd)) throw new Error(`the working folder ${cwd} is gone. Tell the user, who can make it again.`)
  const isPosix = program.kind === 'bash' || program.kind === 'sh'
  const dialect = isPosix ? posixDialect(program.kind === 'bash' ? 'bash' : 'sh') : powershellDialect
  const usesFifo = isPosix && program.platform !== 'win32'
  const token = randomBytes(12).toString('hex')
  const folder = mkdtempSync(join(tmpdir(), 'tackle-shell-'))
  const address = process.platform === 'win32' ? `\\\\.\\pipe\\tackle-${token}` : join(folder, 'control')
  const control = isPosix ? undefined : listen(address)
  let launch: Launch | undefined
  const cleanUp = () => {
    launch?.release?.()
    control?.close()
    rmSync(folder, { recursive: true, force: true })
  }

  try {
    await control?.listening
    const { args, env } = dialect.driver({ token, isJob, usesFifo, address, fallbackEncodings })
    const variables = { ...shellEnvironment(options.hiddenVariables), ...env }
    const plain = { file: program.path, args, env: variables }
    launch = (await wrap?.(plain, folder)) ?? plain
    const subprocess = await startProcess(launch.file, launch.args, {
      cwd,
      env: launch.env,
      id: token,
      isWrapper: wrap !== undefined,
      cleanUp: ['rm', '-rf', folder],
    })

    const { child } = subprocess
    const { stdin, stdout, stderr } = child
    child.unref()
    for (const stream of [stdin, stdout, stderr]) detach(stream)
    if (control && !isJob) stdin.end()
    const channel = usesFifo ? new FifoChannel(folder) : new MarkerChannel(control ? [stdout, stderr] : [stderr], token)
    const release = () => {
      channel.close()
      for (const stream of [stdin, stdout, stderr]) stream.destroy()
      cleanUp()
    }
    const { requests, reports } = control ?? { requests: stdin, reports: stdout }
    const { isIntact = () => true } = launch
    return { subprocess, dialect, token, requests, reports, channel, isIntact, release }
  } catch (error) {
    cleanUp()
    throw error
  }
}

/** PowerShell cannot keep its stdin from the programs that it runs, so it connects to a pipe for its requests. */
function listen(address: string) {
  const [requests, reports] = [new PassThrough(), new PassThrough()]
  let connection: Socket | undefined
  const server = createServer((socket) => {
    server.close()
    connection = socket
    detach(socket)
    requests.pipe(socket).pipe(reports)
  })
  const close = () => {
    server.close()
    connection?.destroy()
  }
  return { requests, reports, close, listening: once(server.listen(address).unref(), 'listening') }
}

/** An idle shell must not keep the harness alive, and a broken pipe shows as the shell's exit. */
function detach(stream: Readable | Writable): void {
  stream.on('error', () => {})
  if (stream instanceof Socket) stream.unref()
}
