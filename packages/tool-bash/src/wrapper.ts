import type { Session } from '@tackle/host'

/** How a shell is started. */
export interface Launch {
  file: string
  args: string[]
  env: NodeJS.ProcessEnv
  /** False once the limits no longer hold for the running shell, which is then stopped. Asked before every call. */
  isIntact?(): boolean | Promise<boolean>
  /** Called when the shell and all that it started are gone. */
  release?(): void
}

/** The seam through which every shell and job starts. A sandbox provides it as `ctx.shellWrapper`. */
export interface ShellWrapper {
  /** Differs whenever the limits do. A shell that started under other limits is not used again. */
  fingerprint: string
  /** One sentence that tells the model of the limits. */
  summary: string
  /** `pipes` is a folder that the shell must see at the same path; it need not be writable. */
  wrap(launch: Launch, pipes: string, session: Session): Promise<Launch>
}

declare module 'cordis' {
  interface Context {
    shellWrapper: ShellWrapper
  }
}
