import { matchesWildcard } from '@tackle/text'
import type { ParsedCommand } from './parse.ts'

/** Programs that run the text they are given. */
const INTERPRETERS = new Set(
  'sh bash dash zsh ksh fish eval trap alias su ssh watch script pwsh powershell cmd iex invoke-expression'.split(' '),
)

/** Programs and keywords that run a later word. */
const WRAPPERS = new Set([
  ...INTERPRETERS,
  ...'sudo doas env command builtin exec time timeout nice ionice nohup setsid stdbuf flock chroot strace'.split(' '),
  ...'xargs parallel find busybox npx start-process . ! if then elif else while until do coproc'.split(' '),
])

export const ASSIGNMENT = /^\w+\+?=/
const SHORT_FLAGS = /^-[a-z]+$/i

/** Every list of words that the command may run. It errs on the side of too many. */
export function possibleCalls(command: string, { parts, isUnderstood }: ParsedCommand): string[][] {
  let calls = parts.map(({ words }) => words)
  const addCallsIn = (text: string) => (calls = calls.concat(splitRoughly(text)))
  // Where the quotes cannot be trusted, or what is in them gets run, read the text as if it had none.
  if (!isUnderstood || calls.some(isWrapped)) addCallsIn(command.replace(/\\\n|['"\\]/g, ''))
  const interprets = (words: string[]) => isWrapped(words) && words.some((word) => INTERPRETERS.has(programOf(word)))
  if (calls.some(interprets)) addCallsIn(command.replace(/['"]/g, '\n'))
  // A backslash escapes in bash, and is part of a path in PowerShell.
  if (command.includes('\\')) addCallsIn(command.replace(/['"]/g, ''))
  return calls
}

/** A deny rule matches its program under any path or wrapper, its flags in any order, and its other words in theirs. */
export function denies([program = '', ...rest]: readonly string[], call: readonly string[]): boolean {
  const words = withoutAssignments(call)
  const candidates = isWrapped(words) ? words : words.slice(0, 1)
  const start = candidates.findIndex((word) => matchesWildcard(programOf(program), programOf(word)))
  if (start < 0) return false

  const args = words.slice(start + 1)
  const letters = args.filter((arg) => SHORT_FLAGS.test(arg)).join('')
  let position = 0
  return rest.every((pattern) => {
    if (pattern === '*') return true
    if (SHORT_FLAGS.test(pattern)) return [...pattern].every((letter) => letters.includes(letter))
    if (pattern.startsWith('-'))
      return args.some((arg) => matchesWildcard(pattern, arg) || arg.startsWith(`${pattern}=`))
    position = args.findIndex((arg, index) => index >= position && matchesWildcard(pattern, arg)) + 1
    return position > 0
  })
}

function isWrapped(words: readonly string[]): boolean {
  return isWrapper(withoutAssignments(words)[0] ?? '')
}

export function isWrapper(word: string): boolean {
  return WRAPPERS.has(programOf(word))
}

function withoutAssignments(words: readonly string[]): readonly string[] {
  const start = words.findIndex((word) => !ASSIGNMENT.test(word))
  return start < 0 ? [] : words.slice(start)
}

export function programOf(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1)
  return name.toLowerCase().replace(/\.(?:exe|cmd|bat|com)$/, '')
}

function splitRoughly(text: string): string[][] {
  return text.split(/[;&|\n\r(){}`]/).map((piece) => piece.split(/[\s$<>]+/).filter(Boolean))
}
