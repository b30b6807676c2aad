import { matchesWildcard } from '@tackle/text'
import type { Part } from './parse.ts'

/** Commands that change nothing and cannot print a file, each with the arguments under which that holds. */
const HARMLESS: [command: string[], argument?: RegExp][] = [
  // In PowerShell `ls env:` prints every variable, and a network path logs in to its server.
  [['ls'], /^(?!.*\/\/)[^:\\]*$/s],
  [['pwd'], /^-[LP]$/],
  [['whoami']],
  [['uname'], /^-[a-z]+$/],
  // Not -v, which prints the staged changes.
  [['git', 'status'], /^(?:-[sb]+|-u(?:no|all)?|--short|--branch|--ignored|--porcelain(?:=v[12])?)$/],
  [['git', 'branch', '--show-current']],
]

export function isHarmless({ words }: Part): boolean {
  return HARMLESS.some(
    ([command, argument]) =>
      command.every((word, index) => words[index] === word) &&
      words.slice(command.length).every((word) => argument?.test(word)),
  )
}

/** An allow rule covers what it says and no more: not a path to the program, a prefix, or words the shell will fill in. */
export function allows(rule: readonly string[], { words, hasGlob }: Part): boolean {
  const isOpen = rule.at(-1) === '*'
  const fixed = isOpen ? rule.slice(0, -1) : rule
  if (hasGlob || (isOpen ? words.length < fixed.length : words.length !== fixed.length)) return false
  return fixed.every((pattern, index) => matchesWildcard(pattern, words[index] ?? ''))
}
