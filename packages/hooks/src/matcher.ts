import type { Tool } from '@tackle/host'

/** What other harnesses call our tools, beyond the aliases that the tools declare. */
const FOREIGN_NAMES = new Map([
  ['edit_file', ['MultiEdit']],
  ['apply_patch', ['Edit', 'Write']],
  ['glob_files', ['Glob']],
  ['list_files', ['LS']],
  ['bash', ['shell']],
  ['sessions_spawn', ['Task', 'Agent']],
])

export interface Matcher {
  text: string
  /** The name by which it knows the thing, which a script may well compare with. Undefined if it does not match. */
  find(names: string[]): string | undefined
}

/** Throws if the text is a malformed regular expression. */
export function parseMatcher(given: string | null | undefined): Matcher {
  const text = given?.normalize('NFKC').trim() ?? ''
  if (text === '' || text === '*') return { text, find: ([name]) => name }
  if (/^[\w\s|,-]+$/.test(text)) {
    const listed = text.split(/[\s|,]+/).filter(Boolean)
    const spelling = (name: string) => listed.find((word) => word.toLowerCase() === name.toLowerCase())
    return { text, find: (names) => names.map(spelling).find(Boolean) }
  }
  const pattern = new RegExp(text, 'i')
  return { text, find: (names) => names.find((name) => pattern.test(name)) }
}

export function namesOf({ name, aliases = [] }: Pick<Tool, 'name' | 'aliases'>): string[] {
  const other = name.includes('__') ? `mcp__${name}` : name.replaceAll('_', '')
  return [name, ...aliases, other, ...(FOREIGN_NAMES.get(name) ?? [])]
}
