import type { Tool } from '@tackle/host'
import { didYouMean, matchesWildcard } from '@tackle/text'
import type { Finding } from './finding.ts'
import { malformed, type Rule } from './rules.ts'

/** Asks about every call of a tool that `ask.tools` names. */
export function toolJudge(rules: Rule[]): (tool: Tool) => Finding | undefined {
  const odd = rules.find(({ text }) => !/^[\w.*-]+$/.test(text))
  if (odd) throw malformed(odd, 'is not the name of one tool. Write a name such as "write_file" or "shop__*".')
  return (tool) => {
    const rule = rules.find((candidate) => namesOf(tool).some((name) => matches(candidate, name)))
    return rule && { kind: 'ask', action: `run, and ${rule.where} says to ask first` }
  }
}

/** A misspelt name would never ask. A server's tools, with `__` in their names, may come later. */
export function requireKnownTools(rules: Rule[], tools: Tool[], builtIn: string[]): void {
  const known = [...builtIn, ...tools.flatMap(namesOf)]
  const unknown = rules.find((rule) => !rule.text.includes('__') && !known.some((name) => matches(rule, name)))
  if (unknown) throw malformed(unknown, `names no tool. ${didYouMean(unknown.text, known)}`)
}

function namesOf({ name, aliases = [] }: Tool): string[] {
  return [name, ...aliases]
}

function matches({ text }: Rule, name: string): boolean {
  return matchesWildcard(text.toLowerCase(), name.toLowerCase())
}
