import { spawn } from 'node:child_process'
import { sep } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import { finishesWithin } from '@tackle/text'
import type { FileTree } from '@tackle/workspace'
import type { Piece } from '../pieces.ts'
import type { Pattern } from '../regex/parse.ts'
import { toPrefilter } from '../regex/prefilter.ts'
import { toJavaScript, toRipgrep } from '../regex/translate.ts'
import type { Engine, Hit, Narrowing } from './engine.ts'
import { hitsOf } from './hits.ts'

interface Outcome {
  code: number | null
  stdout: string
  stderr: string
}

/** Of ripgrep's many sources of ignore rules only .gitignore counts, in a repository or not. */
const WALK = ['--hidden', '--no-require-git', '--no-ignore-dot', '--no-ignore-global', '--no-ignore-exclude']
const LIST = ['--glob=!.git', '--files-with-matches', '--null', '--path-separator=/']
/** The text is ours already, so only positions are wanted back. */
const LOCATE = ['--text', '--encoding=none', '--line-number', '--column', '--max-columns=1']
/** In a multiline search ripgrep looks for the line's ends at each match, so a long line must give it only one. */
const REST_OF_LINE = String.raw`(?-u:[^\n]*)`
const withLaterMatchesOnLine = (regex: string) => String.raw`${regex}(?:[^\n]*?${regex})*`
/** Windows takes no more than 32,767 characters in a command. */
const MAX_ARGUMENT_LENGTH = 30_000
/** How long JavaScript's regex may hold up everything else. */
const SLICE_MS = 200
/** How long it gets once it has run away: about what a process for that file would take. */
const RETRY_MS = 5
const UNREADABLE = /^(?:rg: )?\.[\\/](.*): [^:]* \(os error \d+\)$/

/**
 * Runs ripgrep over the raw files, to find the few that may match. Their decoded text is matched here, which is faster
 * than a second process; only a pattern that backtracks for too long is left to ripgrep again.
 */
export class RipgrepEngine implements Engine {
  private readonly path: string
  private readonly pattern: Pattern
  private readonly signal: AbortSignal
  private hasRunAway = false

  constructor(path: string, pattern: Pattern, signal: AbortSignal) {
    this.path = path
    this.pattern = pattern
    this.signal = signal
  }

  async narrow(tree: FileTree, { encodings, names }: Narrowing): Promise<string[] | undefined> {
    const ignoring = tree.options.includeIgnored
      ? ['--no-ignore']
      : tree.rules.inheritsAll
        ? []
        : ['--no-ignore-parent']
    // Unlike --glob, a type does not bring back what is ignored.
    const types = names.length > 0 ? [...names.map((name) => `--type-add=wanted:${name}`), '--type=wanted'] : []
    const prefilter = await toPrefilter(this.pattern, encodings)
    if (prefilter.length > MAX_ARGUMENT_LENGTH) return undefined
    const flags = [...WALK, ...LIST, ...ignoring, ...types]
    const regex = this.pattern.multiline ? prefilter + REST_OF_LINE : prefilter
    const { code, stdout, stderr } = await this.run(flags, regex, { folder: tree.folder.real })
    const complaints = stderr.split(/\r?\n/).filter(Boolean)
    const unreadable = complaints.flatMap((line) => UNREADABLE.exec(line)?.[1]?.replaceAll(sep, '/') ?? [])
    if (code === null || unreadable.length < complaints.length) return undefined
    for (const path of unreadable) tree.unreadable.add(tree.at(path).shown)
    return stdout.split('\0').flatMap((path) => path.slice('./'.length) || [])
  }

  async *match(pieces: Piece[]): AsyncIterable<[Piece, Hit[]]> {
    const { multiline } = this.pattern
    for (let rest = pieces; rest.length > 0; ) {
      let matched = this.hasRunAway && !multiline ? [] : this.matchHere(rest)
      if (matched.length === 0) {
        this.hasRunAway = true
        // One process takes many pieces, unless a match could run from one into the next.
        matched = await this.matchInRipgrep(multiline ? rest.slice(0, 1) : rest)
      }
      yield* matched
      rest = rest.slice(matched.length)
      if (rest.length > 0) await breathe(undefined, { signal: this.signal })
    }
  }

  private async matchInRipgrep(pieces: Piece[]): Promise<[Piece, Hit[]][]> {
    const hits = await this.locate(pieces.map(({ text }) => text).join(''))
    let next = 0
    let first = 0
    return pieces.map((piece) => {
      const own: Hit[] = []
      for (let hit = hits[next]; hit && hit.line < first + piece.lineCount; hit = hits[++next]) {
        own.push({ line: hit.line - first, column: hit.column })
      }
      first += piece.lineCount
      return [piece, own]
    })
  }

  /** As many of the pieces as can be matched in one slice of time. */
  private matchHere(pieces: Piece[]): [Piece, Hit[]][] {
    const matched: [Piece, Hit[]][] = []
    try {
      finishesWithin(this.hasRunAway ? RETRY_MS : SLICE_MS, () => {
        const regex = toJavaScript(this.pattern)
        for (const piece of pieces) matched.push([piece, hitsOf(piece.text, regex, this.pattern.multiline)])
      })
    } catch (error) {
      // The regex is too large for JavaScript, or has overflowed its stack.
      if (!(error instanceof RangeError || error instanceof SyntaxError)) throw error
    }
    return matched
  }

  private async locate(input: string): Promise<Hit[]> {
    const one = toRipgrep(this.pattern)
    const regex = this.pattern.multiline ? withLaterMatchesOnLine(one) : one
    const { code, stdout, stderr } = await this.run(LOCATE, regex, { input })
    this.signal.throwIfAborted()
    if (code !== 0 && code !== 1) throw new Error(`ripgrep failed: ${stderr.trim() || 'it was killed'}`)
    return Array.from(stdout.matchAll(/^(\d+):(?:(\d+):)?/gm), ([, line, column = '1']) => ({
      line: Number(line) - 1,
      column: Number(column) - 1,
    }))
  }

  /** Runs ripgrep on a folder, or else on some input. It never rejects. */
  private run(
    flags: string[],
    regex: string,
    { folder, input }: { folder?: string; input?: string },
  ): Promise<Outcome> {
    const mode = this.pattern.multiline ? ['--multiline'] : []
    const args = ['--no-config', ...flags, ...mode, `--regexp=${regex}`, folder ? '.' : '-']
    const child = spawn(this.path, args, { cwd: folder, signal: this.signal, windowsHide: true })
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (chunk) => {
        output[name] += chunk
      })
    }
    // A process that has died stops reading; its exit code tells why.
    child.stdin.on('error', () => {})
    child.stdin.end(input)
    return new Promise<Outcome>((resolve) => {
      child.on('error', (error) => resolve({ code: null, stdout: '', stderr: error.message }))
      child.on('close', (code) => resolve({ code, ...output }))
    })
  }
}
