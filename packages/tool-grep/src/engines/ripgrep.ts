import { spawn } from 'node:child_process'
import { sep } from 'node:path'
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
/** Windows takes no more than 32,767 characters in a command. */
const MAX_ARGUMENT_LENGTH = 30_000
/** A bound on the characters of a plain pattern times those of the text, for a match that nothing can interrupt. */
const MAX_STEPS_IN_PROCESS = 2 ** 28
const UNREADABLE = /^(?:rg: )?\.[\\/](.*): [^:]* \(os error \d+\)$/

/**
 * Runs ripgrep twice: over the raw files to find the few that may match, then over their decoded text. Plain words
 * cannot run away, so they are looked for in that text here, which is faster than a second process.
 */
export class RipgrepEngine implements Engine {
  private readonly path: string
  private readonly pattern: Pattern
  private readonly signal: AbortSignal
  private readonly plain: RegExp | undefined
  private waiting: ((input: string) => Promise<Outcome>) | undefined

  constructor(path: string, pattern: Pattern, signal: AbortSignal) {
    this.path = path
    this.pattern = pattern
    this.signal = signal
    const isPlain = pattern.tokens.every((token) => token.kind === 'char' || token.source === '|')
    this.plain = isPlain ? toJavaScript(pattern) : undefined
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
    const listing = this.start([...WALK, ...LIST, ...ignoring, ...types], prefilter, tree.folder.real)('')
    // Started now, the second process is ready by the time that the first has finished.
    if (!this.plain) this.waiting = this.startLocating()

    const { code, stdout, stderr } = await listing
    const complaints = stderr.split(/\r?\n/).filter(Boolean)
    const unreadable = complaints.flatMap((line) => UNREADABLE.exec(line)?.[1]?.replaceAll(sep, '/') ?? [])
    if (code === null || unreadable.length < complaints.length) return undefined
    for (const path of unreadable) tree.unreadable.add(tree.at(path).shown)
    return stdout.split('\0').flatMap((path) => path.slice('./'.length) || [])
  }

  async *match(pieces: Piece[]): AsyncIterable<[Piece, Hit[]]> {
    const { tokens, multiline } = this.pattern
    const steps = pieces.reduce((sum, { text }) => sum + text.length * tokens.length, 0)
    if (this.plain && steps <= MAX_STEPS_IN_PROCESS) {
      for (const piece of pieces) yield [piece, hitsOf(piece.text, this.plain, multiline)]
      return
    }
    // One process takes many pieces, unless a match could run from one into the next.
    for (const group of multiline ? pieces.map((piece) => [piece]) : [pieces]) {
      const hits = await this.locate(group.map(({ text }) => text).join(''))
      let next = 0
      let first = 0
      for (const piece of group) {
        const own: Hit[] = []
        for (let hit = hits[next]; hit && hit.line < first + piece.lineCount; hit = hits[++next]) {
          own.push({ line: hit.line - first, column: hit.column })
        }
        first += piece.lineCount
        yield [piece, own]
      }
    }
  }

  private async locate(text: string): Promise<Hit[]> {
    const finish = this.waiting ?? this.startLocating()
    this.waiting = undefined
    const { code, stdout, stderr } = await finish(text)
    this.signal.throwIfAborted()
    if (code !== 0 && code !== 1) throw new Error(`ripgrep failed: ${stderr.trim() || 'it was killed'}`)
    return Array.from(stdout.matchAll(/^(\d+):(?:(\d+):)?/gm), ([, line, column = '1']) => ({
      line: Number(line) - 1,
      column: Number(column) - 1,
    }))
  }

  private startLocating() {
    return this.start(LOCATE, toRipgrep(this.pattern))
  }

  /** Starts ripgrep on a folder, or else on its input. The function that it gives sends the input and never rejects. */
  private start(flags: string[], regex: string, folder?: string): (input: string) => Promise<Outcome> {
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
    const outcome = new Promise<Outcome>((resolve) => {
      child.on('error', (error) => resolve({ code: null, stdout: '', stderr: error.message }))
      child.on('close', (code) => resolve({ code, ...output }))
    })
    return (input) => {
      child.stdin.end(input)
      return outcome
    }
  }
}
