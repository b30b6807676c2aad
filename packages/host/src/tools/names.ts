import type { ToolEntry } from './entry.ts'

/** A name without its letter case and the marks between its words. */
export function loosely(name: string): string {
  return name.replace(/[-_]/g, '').toLowerCase()
}

/**
 * The one tool that a name can stand for. Hidden tools count too: a name means the same under every policy, and is
 * never led past a hidden tool to another.
 */
export function findMeant(given: string, entries: readonly ToolEntry[]): ToolEntry | undefined {
  // gpt-oss leaves its channel token after the name, and its namespace before it.
  const bare = given.replace(/<\|.*/s, '').trim()
  const name = loosely(bare.replace(/^functions\./, ''))
  const fits = (other: string) => loosely(other) === name
  const named = entries.filter(({ tool, wireName }) => fits(tool.name) || fits(wireName))
  const matches = named.length > 0 ? named : entries.filter(({ tool }) => tool.aliases?.some(fits))
  return matches.length === 1 ? matches[0] : undefined
}
