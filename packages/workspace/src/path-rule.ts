import { existsSync } from 'node:fs'
import { join, resolve, sep } from 'node:path'
import { ConfigError } from '@tackle/host'
import { expandTilde } from '@tackle/plumbing'
import { ESCAPE, loadGlobs } from './globs.ts'
import type { PathTest } from './protected.ts'
import { realPath } from './real-path.ts'

/** A glob from the config, with its `file:line`. */
export interface PathRule {
  text: string
  where: string
}

const TWO_RULES = 'looks like two rules in one entry. Give each an entry of its own.'

/** What is far likelier a slip than part of a name. */
const SLIPS: [sign: RegExp, problem: string][] = [
  [/\s-(?:\s|\S*[/*])/, 'looks like an item that is indented too far. Line up the dashes of the list.'],
  [/[‘-‟«»「」『』]|^['"`]|['"`]$/, 'has quotes as part of its text. Remove them, or use one pair of plain quotes.'],
  [/[／＼＊～．]|\p{Cf}|[^\S \n]/u, 'has a full-width or invisible character. Type it again in plain characters.'],
  [/^[$%]|\$(?:\{|env:|[A-Z_]{2})|%\w+%|^~\w+\//, 'has a variable, which is not expanded. Write the path, or use ~/.'],
  [/^!/, 'is a negation, which a rule cannot be. List what it should cover.'],
  [/^\^|\$$/, 'looks like a regular expression. Write a glob, such as "*.key".'],
  [/^(?:Read|Edit|Write)\(.*\)$|^\w{2,}:\/\/|^\w+: /, 'has more than a path. Write the path alone.'],
  [/[\n;；，、]|\/\s|\s[*.~/]|\.\w+\s/, TWO_RULES],
]

/** Loads a rule that holds something back. Beside its glob, it covers the very path that it spells, and where that leads. */
export async function loadRestriction(rule: PathRule, root: string): Promise<PathTest> {
  checkRule(rule, root)
  const matches = await loadGlobs([rule.text], root)
  const spelled = realPath(resolve(root, expandTilde(rule.text)))
  return (path) => path === spelled || path.startsWith(spelled + sep) || matches(path)
}

export function loadPermission(rule: PathRule, root: string): Promise<PathTest> {
  checkRule(rule, root)
  return loadGlobs([rule.text], root)
}

/** Throws for a rule that would load and match nothing of what was meant. One that names an existing path is right. */
export function checkRule({ text, where }: PathRule, root: string): void {
  const problem = findSlip(text, root)
  if (!problem || existsSync(resolve(root, expandTilde(text)))) return
  const otherwise = 'If a name really is like that, write ? for each odd character or space.'
  throw new ConfigError(`the rule ${JSON.stringify(text)} ${problem} ${otherwise}`, { where })
}

function findSlip(text: string, root: string): string | undefined {
  const [, problem] = SLIPS.find(([sign]) => sign.test(text)) ?? []
  if (problem) return problem
  const isHere = (path: string) => existsSync(join(root, path))
  const outsideGroups = text.replace(/\{.*\}|\(.*\)|\[.*\]/g, '')
  if (/[,|]/.test(outsideGroups) || (text.includes(' ') && text.split(/ +/).some(isHere))) return TWO_RULES
  if (process.platform !== 'win32') {
    if (/^[a-z]:[\\/]/i.test(text)) return 'is a Windows path, and this is not Windows.'
    if (text.replace(ESCAPE, '').includes('\\')) return 'has a backslash. Write / between folders.'
  }
  const [, top] = /^\/([^/]+)/.exec(text) ?? []
  if (top && isHere(top) && !existsSync(`/${top}`)) {
    return `starts at the top of the disk. For the working folder, write ".${text}".`
  }
  return undefined
}
