import { malformed, type Rule } from '../rules.ts'
import { parseCommand } from './parse.ts'

type CommandRule = Rule & { words: string[] }

export function parseDenyRule(rule: Rule): CommandRule {
  const { parts, isUnderstood } = parseCommand(rule.text)
  const [part] = parts
  if (!part || part.text !== rule.text || !isUnderstood || /^[-^]|[:,?]/.test(part.words[0] ?? '')) {
    throw malformed(rule, 'is not one plain command. Write a program and its words, such as "git push" or "npm run *".')
  }
  return { ...rule, words: part.words }
}

export function parseAllowRule(rule: Rule): CommandRule {
  const parsed = parseDenyRule(rule)
  if (rule.text !== '*' && parsed.words[0]?.includes('*')) {
    throw malformed(rule, 'has a * in the name of its program. Name the program, as in "npm *".')
  }
  return parsed
}
