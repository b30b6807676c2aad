import type { Session } from '@tackle/host'
import type { ShellProgram } from './choose.ts'
import type { Config } from './config.ts'
import type { ShellWrapper } from './wrapper.ts'

/** What the tools need of the preset that they are part of. */
export interface Setup {
  config: Config
  program: ShellProgram
  fallbackEncodings: readonly string[]
  wrapper(): ShellWrapper | undefined
  hiddenVariables(): string[]
  /** The folder for a session's output files, which the file tools may read. */
  outputFolder(session: Session): string
}

/** Equal for two presets if a shell that one has started may serve the other. */
export function fingerprintOf({ program, wrapper, hiddenVariables }: Setup): string {
  return JSON.stringify([program.path, wrapper()?.fingerprint, hiddenVariables()])
}
