import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'

/** A server leads a process group of its own, so that what it starts (npx starts the real server) can be ended too. */
export const HAS_GROUPS = process.platform !== 'win32'

// The read returns when the pipe from the harness closes, however the harness has ended.
const WATCHDOG = 'read -r _; kill -s TERM -- "-$1" && sleep 1 && kill -s KILL -- "-$1"'

/** Has the group ended if this process dies first. Returns a function that calls it off. */
export function watchOver(pid: number): () => void {
  if (!HAS_GROUPS) return () => {}
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'tackle-mcp-watchdog', String(pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { PATH: process.env.PATH },
    detached: true,
  })
  // With no shell, the server still sees its stdin close.
  watchdog.on('error', () => {})
  return () => void watchdog.kill('SIGKILL')
}

export async function signalTree({ pid }: ChildProcess, signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
  if (pid === undefined) return
  try {
    if (HAS_GROUPS) process.kill(-pid, signal)
    else
      await once(spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', windowsHide: true }), 'exit')
  } catch {
    // It has ended already.
  }
}
