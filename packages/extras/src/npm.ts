import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { codeOf } from '@tackle/plumbing'

export interface NpmOptions {
  /** Gets a line for each package that is fetched. */
  onProgress?: ((line: string) => void) | undefined
  signal?: AbortSignal | undefined
}

const QUIET_AND_SAFE = ['--ignore-scripts', '--no-audit', '--no-fund', '--no-update-notifier', '--loglevel=http']
// Inherited from an npm script that started us, these would send the install elsewhere.
const INHERITED = /^npm_config_(global|location|prefix|local_prefix|omit|include|production|dry_run)$/i
const MAX_ERROR_LINES = 8

/** Runs the user's npm in `folder`, with their registry and proxy, and with no package's scripts. */
export async function runNpm(args: string[], folder: string, { onProgress, signal }: NpmOptions = {}): Promise<void> {
  const [program, ...prefix] = npmCommand()
  const child = spawn(program, [...prefix, ...QUIET_AND_SAFE, `--prefix=${folder}`, ...args], {
    cwd: folder,
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
    stdio: ['ignore', 'ignore', 'pipe'],
    windowsHide: true,
  })
  const errors: string[] = []
  createInterface({ input: child.stderr }).on('line', (line) => {
    const fetched = /^npm http fetch GET 200 \S*\/([^/\s]+)\.tgz/.exec(line)?.[1]
    if (fetched) onProgress?.(`fetched ${fetched}`)
    const error = /^npm (?:error|ERR!) (?!A complete log)(.+)/.exec(line)?.[1]
    if (error) errors.push(error)
  })
  // The caller removes the folder next, so npm has to be gone first.
  const stop = () => child.kill('SIGKILL')
  signal?.addEventListener('abort', stop)
  try {
    const [code] = await once(child, 'close')
    signal?.throwIfAborted()
    if (code !== 0) throw new Error([`npm ${args[0]} failed:`, ...errors.slice(0, MAX_ERROR_LINES)].join('\n  '))
  } catch (error) {
    throw codeOf(error) === 'ENOENT' ? new Error('npm is not on the PATH. Install it; it comes with Node.') : error
  } finally {
    signal?.removeEventListener('abort', stop)
  }
}

/** On Windows npm is a batch file, and a shell would read the arguments again. */
function npmCommand(): [string, ...string[]] {
  if (process.platform !== 'win32') return ['npm']
  return [process.execPath, join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js')]
}
