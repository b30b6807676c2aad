import { spawn } from 'node:child_process'
import { dirname, join } from 'node:path'
import type { TempWorkspace } from '@tackle/testkit'

/** Starts the built command with none of this machine's keys, proxies or settings. */
export function startCommand(dist: string, { cwd, home }: TempWorkspace, args: string[]) {
  const env = { PATH: process.env.PATH, HOME: dirname(home), TACKLE_HOME: home }
  const child = spawn(process.execPath, [join(dist, 'tackle.cjs'), ...args], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  child.stdout.setEncoding('utf8')
  return child
}
