import { spawn } from 'node:child_process'
import { systemEnvironment, TAG_VARIABLE } from './environment.ts'

/** The read returns when our end of its stdin closes, which happens however this process dies. */
const WATCHDOG = `
read -r line
root=$1 tag=$2
shift 2
kill -TERM "-$root" && sleep 0.5
kill -KILL "-$root"
for pass in 1 2 3; do
  tagged=$(grep -ls "$tag" /proc/[0-9]*/environ)
  in_session=$(grep -ls ") . [0-9]* [0-9]* $root " /proc/[0-9]*/stat)
  for file in $tagged $in_session; do
    file=\${file#/proc/}
    kill -KILL "\${file%/*}"
  done
done
exec "$@"
`

/**
 * Has the tree under `root` ended, and then the command `cleanUp` run, if this process dies first.
 * Gives the function that calls it off. Windows needs none to end a direct child.
 */
export function startWatchdog(root: number, id: string, cleanUp: readonly string[]): () => void {
  if (process.platform === 'win32') return () => {}
  const args = ['-c', WATCHDOG, 'tackle-watchdog', String(root), `${TAG_VARIABLE}=${id}`, ...cleanUp]
  const watchdog = spawn('/bin/sh', args, {
    cwd: '/',
    env: systemEnvironment(),
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  watchdog.on('error', (error) => process.emitWarning(`A watchdog did not start: ${error.message}`))
  watchdog.unref()
  return () => void watchdog.kill('SIGKILL')
}
