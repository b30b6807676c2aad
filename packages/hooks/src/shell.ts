import { existsSync } from 'node:fs'
import type { Agent } from '@tackle/host'
import { messageOf, projectFolders } from '@tackle/plumbing'
import { runProcess } from '@tackle/subprocess'
import { clip, decode } from '@tackle/text'

const OUTPUT_LIMITS = { maxBytes: 10_000, maxLines: 200 }

export interface ShellRun {
  stdout: string
  stderr: string
  exitCode: number | null
  /** How it ended, unless with exit code 0. */
  failure: string | undefined
}

interface ShellOptions {
  agent: Agent
  seconds: number
  /** The variables that hold keys. */
  withheld: string[]
  input?: string
  signal?: AbortSignal | undefined
}

/** Runs a command in the session's working folder. It rejects only when it is cancelled. */
export async function runShell(command: string, options: ShellOptions): Promise<ShellRun> {
  const { agent, seconds, withheld, input, signal } = options
  const { cwd } = agent.session.header
  const [root] = projectFolders(cwd)
  const inherited = Object.entries(process.env).filter(([name]) => !withheld.includes(name))
  const env = { ...Object.fromEntries(inherited), TACKLE_PROJECT_DIR: root, CLAUDE_PROJECT_DIR: root }
  const [program, ...args] = shellFor(command)
  try {
    const result = await runProcess(program, args, { cwd, env, input, signal, timeoutMs: seconds * 1000 })
    const { exitCode, timedOut } = result
    let failure = exitCode === 0 ? undefined : `exited with code ${exitCode}`
    if (exitCode === null) failure = timedOut ? `timed out after ${seconds} s` : `was ended by ${result.signal}`
    return { stdout: decode(result.stdout).text.trim(), stderr: decode(result.stderr).text.trim(), exitCode, failure }
  } catch (error) {
    signal?.throwIfAborted()
    return { stdout: '', stderr: '', exitCode: null, failure: `could not start (${messageOf(error)})` }
  }
}

export function bounded(text: string): string {
  return clip(text, OUTPUT_LIMITS).text
}

function shellFor(command: string): [string, ...string[]] {
  if (process.platform !== 'win32') return [existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh', '-c', command]
  // PowerShell itself exits with 0 or 1, and a hook blocks with 2.
  const passOn = 'if (-not $?) { exit $(if ($LASTEXITCODE) { $LASTEXITCODE } else { 1 }) }'
  return ['powershell.exe', '-NoProfile', '-NonInteractive', '-Command', `${command}\n${passOn}`]
}
