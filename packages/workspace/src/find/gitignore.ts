import { isUtf8 } from 'node:buffer'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { decode } from '@tackle/text'
import ignore, { type Ignore } from 'ignore'
import { type Guard, guardFor } from './runaway.ts'

const MAX_BYTES = 1024 * 1024
const MAX_BRACES = 3

/** The rules of one .gitignore file, or of a repository's `info/exclude`. */
export class Gitignore {
  readonly isUtf8: boolean
  private readonly rules: Ignore
  private readonly byDepth: Ignore[] = []
  private readonly guard: Guard

  /** The file of this folder, if it has one that can be read. */
  static of(folder: string): Gitignore | undefined {
    return Gitignore.at(join(folder, '.gitignore'))
  }

  /** The private rules of the repository whose top this folder is. */
  static excludesOf(folder: string): Gitignore | undefined {
    const entry = join(folder, '.git')
    if (!existsSync(entry)) return undefined
    // In a submodule or a worktree .git is a file, and a worktree shares the rules of its main repository.
    const own = resolve(folder, /^gitdir: (.+)/.exec(readSmall(entry)?.toString() ?? '')?.[1] ?? entry)
    const common = resolve(own, readSmall(join(own, 'commondir'))?.toString().trim() ?? '.')
    return Gitignore.at(join(common, 'info', 'exclude'))
  }

  private static at(path: string): Gitignore | undefined {
    const bytes = readSmall(path)
    return bytes && new Gitignore(bytes, path)
  }

  private constructor(bytes: Buffer, path: string) {
    const lines = decode(bytes).text.split(/\r?\n/).flatMap(expandBraces)
    this.isUtf8 = isUtf8(bytes)
    this.rules = ignore({ ignorecase: false }).add(lines)
    this.guard = guardFor(
      lines.filter((line) => !line.startsWith('#')),
      `A rule in ${path}`,
    )
  }

  /** True if the rules ignore the path, false if they bring it back, undefined if they are silent. */
  verdict(names: string[], isFolder: boolean): boolean | undefined {
    const path = names.join('/') + (isFolder ? '/' : '')
    const { ignored, unignored } = this.guard(() => this.rulesAt(names.length).test(path))
    return ignored || (unignored ? false : undefined)
  }

  /** The library would also judge the folders on the way, though a deeper file may have brought them back. */
  private rulesAt(depth: number): Ignore {
    this.byDepth[depth] ??= ignore({ ignorecase: false, allowRelativePaths: true })
      .add(this.rules)
      .add(Array.from({ length: depth - 1 }, (_, above) => `!/${'*/'.repeat(above + 1)}`))
    return this.byDepth[depth]
  }
}

function readSmall(path: string): Buffer | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats?.isFile() && stats.size <= MAX_BYTES ? readFileSync(path) : undefined
  } catch {
    return undefined
  }
}

/** ripgrep reads `*.{js,map}` as two rules, where git does not, and every search must skip the same files. */
function expandBraces(rule: string): string[] {
  const [, start, choices, end] = /^(?!#)(.*?)(?<!\\)\{([^{}]*)\}(.*)$/.exec(rule) ?? []
  if (choices === undefined || rule.split('{').length > MAX_BRACES + 1) return [rule]
  return choices.split(',').flatMap((choice) => expandBraces(`${start}${choice}${end}`))
}
