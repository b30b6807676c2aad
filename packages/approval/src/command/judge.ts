import type { Finding } from '../finding.ts'
import type { Grant } from '../grants.ts'
import type { PathJudge } from '../paths.ts'
import type { Rules } from '../rules.ts'
import { allows, isHarmless } from './allow.ts'
import { denies, possibleCalls } from './deny.ts'
import { type Part, parseCommand } from './parse.ts'
import { parseAllowRule, parseDenyRule } from './rule.ts'

/** Each costs a look at the disk. A command with more is asked about. */
const MAX_WORDS_AS_PATHS = 256
/** The front ends show the whole command beside the question. */
const MAX_QUOTED_LENGTH = 160

export type CommandJudge = (
  command: string,
  context: { sandboxed: boolean; isGranted(grant: Grant): boolean },
) => Finding | undefined

export function commandJudge(rules: Rules, paths: PathJudge): CommandJudge {
  const [allow, deny] = [rules.allow.map(parseAllowRule), rules.deny.map(parseDenyRule)]
  return (command, { sandboxed, isGranted }) => {
    const action = `run: ${excerpt(command)}`
    const parsed = parseCommand(command)
    const { parts, files, isUnderstood } = parsed
    const calls = deny.length > 0 ? possibleCalls(command, parsed) : []
    const words = [...new Set([...files, ...parts.flatMap(pathLikeWords)])]
    const named = paths.inspectWords(words.slice(0, MAX_WORDS_AS_PATHS))
    const rule = deny.find((candidate) => calls.some((call) => denies(candidate.words, call))) ?? named.rule
    if (rule) return { kind: 'deny', action, rule }

    const isPlain = isUnderstood && parts.length > 0 && words.length <= MAX_WORDS_AS_PATHS
    if (sandboxed || (isPlain && parts.every(isHarmless))) return undefined
    const grant: Grant = { kind: 'command', target: command.trim() }
    if (named.sensitiveWord !== undefined) {
      const warning = `It names ${named.sensitiveWord}, which may hold secrets or sets what the agent may do.`
      return { kind: 'ask', action: `${action}\n${warning}`, grant, sensitive: true }
    }
    const isAllowed = (part: Part) =>
      isHarmless(part) ||
      allow.some((candidate) => allows(candidate.words, part)) ||
      isGranted({ kind: 'command', target: part.text })
    return isPlain && parts.every(isAllowed) ? undefined : { kind: 'ask', action, grant }
  }
}

/** The name of a program is looked up elsewhere, unless it is a path. */
function pathLikeWords({ words }: Part): string[] {
  return words.filter((word, index) => index > 0 || word.includes('/'))
}

function excerpt(command: string): string {
  const text = command.trim() || JSON.stringify(command)
  const start = text.slice(0, MAX_QUOTED_LENGTH).toWellFormed().replaceAll('\n', ' ↵ ')
  return text.length > MAX_QUOTED_LENGTH ? `${start} …` : start
}
