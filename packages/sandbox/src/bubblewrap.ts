import { execFile } from 'node:child_process'
import { systemMounts } from './mounts.ts'
import { findProgram } from './paths.ts'

const TRIAL_TIMEOUT_MS = 20_000
const INSTALL = 'Install the package "bubblewrap" (apt install bubblewrap, dnf install bubblewrap)'
const NAMESPACES =
  'bubblewrap needs user namespaces: allow them (sysctl user.max_user_namespaces; on Ubuntu an AppArmor profile for bwrap; in Docker the seccomp profile)'

type Availability = { ok: true; path: string } | { ok: false; problem: string }

/** Whether a sandbox can start on this machine, found by starting one. No program inside `workspace` is used. */
export async function checkSandbox(workspace?: string, platform = process.platform): Promise<Availability> {
  const refuse = (cause: string, fix: string) => ({
    ok: false as const,
    problem: `${cause}. ${fix}, or use another preset.`,
  })
  if (platform !== 'linux')
    return refuse('the sandbox needs Linux and bubblewrap', 'Run tackle in WSL or a Linux machine')
  const path = findProgram('bwrap', workspace)
  if (!path) return refuse('the sandbox needs bubblewrap, and bwrap is not on the PATH', INSTALL)
  const failure = await tryOut([path], false)
  return failure ? refuse(`the sandbox cannot start (${failure})`, NAMESPACES) : { ok: true, path }
}

/** The arguments that cut a sandbox off from everything but its mounts and, if it is kept, the network. */
export function isolation(keepsNetwork: boolean): string[] {
  const network = keepsNetwork ? ['--share-net'] : []
  return ['--unshare-all', ...network, '--die-with-parent', '--new-session', '--cap-drop', 'ALL']
}

/** Runs an empty command in a bare sandbox. `starter` ends with bwrap. Gives the first line of what went wrong. */
export function tryOut(starter: [string, ...string[]], keepsNetwork: boolean): Promise<string | undefined> {
  const [file, ...first] = starter
  const args = [...first, ...isolation(keepsNetwork), ...systemMounts().flatMap(({ args }) => args)]
  return new Promise((resolve) => {
    execFile(file, [...args, '/bin/sh', '-c', ':'], { env: {}, timeout: TRIAL_TIMEOUT_MS }, (error, _out, stderr) => {
      resolve(error ? stderr.trim().split('\n')[0] || `${file} ended with ${error.signal ?? error.code}` : undefined)
    })
  })
}
