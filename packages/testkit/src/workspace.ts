import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { defer, type Scope } from './scope.ts'

export type Files = Record<string, string | Uint8Array>

/** A working folder and a `$TACKLE_HOME` side by side. Both are removed when the scope ends. */
export interface TempWorkspace {
  cwd: string
  home: string
  /** The absolute path of a name that is relative to `cwd`. */
  path(name: string): string
  /** Creates files and their folders. */
  write(files: Files): void
  read(name: string): Buffer
}

/** Makes a temporary workspace that holds `files`. */
export function tempWorkspace(t: Scope, files: Files = {}): TempWorkspace {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'tackle-test-')))
  defer(t, () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }))
  const cwd = join(root, 'project')
  mkdirSync(cwd)
  const path = (name: string) => resolve(cwd, name)
  const write = (more: Files) => {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(dirname(path(name)), { recursive: true })
      writeFileSync(path(name), content)
    }
  }
  write(files)
  return { cwd, home: join(root, 'home'), path, write, read: (name) => readFileSync(path(name)) }
}
