import { ToolError } from '@tackle/host'

/** Reads a pattern from left to right. */
export class Scanner {
  private readonly pattern: string
  private at = 0

  constructor(pattern: string) {
    this.pattern = pattern
  }

  get done(): boolean {
    return this.at >= this.pattern.length
  }

  /** Moves past what comes next if it matches `expected`, which must start with `^`. */
  take(expected: RegExp): RegExpExecArray | null {
    const found = expected.exec(this.pattern.slice(this.at))
    this.at += found?.[0].length ?? 0
    return found
  }

  character(): string {
    return this.take(/^./su)?.[0] ?? this.fail('it ends in the middle of an escape')
  }

  fail(cause: string): never {
    const way = 'Fix it, escape special characters with \\, or set literal to search for the plain text.'
    throw new ToolError('invalid_arguments', `The regex is not valid: ${cause} (at character ${this.at}). ${way}`)
  }
}
