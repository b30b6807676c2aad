import type { Finding } from '../finding.ts'
import type { PathJudge } from '../paths.ts'
import type { Rules } from '../rules.ts'
import type { Grant } from '../store.ts'
import { allows, isHarmless } from './allow.ts'
import { denies, possibleCalls, programOf } from './deny.ts'
import { type Part, parseCommand } from './parse.ts'
import { parseAllowRule, parseDenyRule } from './rule.ts'
import { widerRule } from './wider.ts'

/** The front ends show the whole command beside the question. */
const MAX_QUOTED_LENGTH = 160

export type CommandJudge = (command: string, context: { sandboxed: boolean; grants: Grant[] }) => Finding | undefined

export function commandJudge(rules: Rules, paths: PathJudge): CommandJudge {
  const allow = rules.allow.map(parseAllowRule)
  const deny = rules.deny.map(parseDenyRule)
  return (command, { sandboxed, grants }) => {
    const action = `run: ${excerpt(command)}`
    const parsed = parseCommand(command)
    const { parts, files, isUnderstood } = parsed
    const calls = possibleCalls(command, parsed)
    const named = paths.inspectWords(new Set([...files, ...calls.flatMap(pathLikeWords)]))
    const rule = deny.find((candidate) => calls.some((call) => denies(candidate.words, call))) ?? named.rule
    if (rule) return { kind: 'deny', action, rule }

    const isPlain = isUnderstood && parts.length > 0
    // The sandbox hides the trust store too.
    if (sandboxed || (isPlain && parts.every(isHarmless))) return undefined
    if (calls.some(grantsTrust)) {
      const warning = "It lets a project's own preset, plugins and hooks run on this machine."
      return { kind: 'ask', action: `${action}\n${warning}`, sensitive: true }
    }
    const grant: Grant = { kind: 'command', target: command.trim() }
    if (named.sensitiveWord !== undefined) {
      const warning = `It names ${named.sensitiveWord}, which may hold secrets or sets what the agent may do.`
      return { kind: 'ask', action: `${action}\n${warning}`, grant, sensitive: true }
    }
    if (!isPlain) return { kind: 'ask', action, grant }

    const isAllowed = (part: Part) =>
      isHarmless(part) ||
      allow.some((candidate) => allows(candidate.words, part)) ||
      grants.some((given) => covers(given, part))
    const open = parts.filter((part) => !isAllowed(part))
    if (open.length === 0) return undefined
    const wider = open.flatMap((part) => widerRule(part) ?? [])
    return { kind: 'ask', action, grant, ...(wider.length === open.length && { widerRules: [...new Set(wider)] }) }
  }
}

function covers({ kind, target }: Grant, part: Part): boolean {
  return kind === 'rule' ? allows(target.split(' '), part) : kind === 'command' && target === part.text
}

/** `tackle trust`, by any path or launcher, or as `npm start -- trust` in tackle's own repository. */
function grantsTrust(words: string[]): boolean {
  const before = words.slice(0, Math.max(0, words.lastIndexOf('trust')))
  return before.some((word) => /tackle/i.test(word) || programOf(word) === 'start')
}

/** The name of a program is looked up elsewhere, unless it is a path. */
function pathLikeWords(words: string[]): string[] {
  return words.filter((word, index) => index > 0 || /[\\/]/.test(word))
}

function excerpt(command: string): string {
  const text = command.trim() || JSON.stringify(command)
  const start = text.slice(0, MAX_QUOTED_LENGTH).toWellFormed().replaceAll('\n', ' ↵ ')
  return text.length > MAX_QUOTED_LENGTH ? `${start} …` : start
}
