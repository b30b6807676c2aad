import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { decode } from '@tackle/text'
import ignore, { type Ignore } from 'ignore'

const MAX_BYTES = 1024 * 1024
const MAX_BRACES = 3

/** The rules of one .gitignore file. */
export class Gitignore {
  readonly isUtf8: boolean
  private readonly rules: Ignore
  private readonly byDepth: Ignore[] = []

  /** The file of this folder, if it has one that can be read. */
  static of(folder: string): Gitignore | undefined {
    const path = join(folder, '.gitignore')
    try {
      const stats = statSync(path, { throwIfNoEntry: false })
      return stats?.isFile() && stats.size <= MAX_BYTES ? new Gitignore(readFileSync(path)) : undefined
    } catch {
      return undefined
    }
  }

  private constructor(bytes: Buffer) {
    const { text } = decode(bytes)
    this.isUtf8 = isUtf8(bytes)
    this.rules = ignore({ ignorecase: false }).add(text.split(/\r?\n/).flatMap(expandBraces))
  }

  /** True if the rules ignore the path, false if they bring it back, undefined if they are silent. */
  verdict(names: string[], isFolder: boolean): boolean | undefined {
    const { ignored, unignored } = this.rulesAt(names.length).test(names.join('/') + (isFolder ? '/' : ''))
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

/** ripgrep reads `*.{js,map}` as two rules, where git does not, and every search must skip the same files. */
function expandBraces(rule: string): string[] {
  const [, start, choices, end] = /^(?!#)(.*?)(?<!\\)\{([^{}]*)\}(.*)$/.exec(rule) ?? []
  if (choices === undefined || rule.split('{').length > MAX_BRACES + 1) return [rule]
  return choices.split(',').flatMap((choice) => expandBraces(`${start}${choice}${end}`))
}
