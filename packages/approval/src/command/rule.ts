import { malformed, type Rule } from '../rules.ts'
import { ASSIGNMENT } from './deny.ts'
import { parseCommand } from './parse.ts'

type CommandRule = Rule & { words: string[] }

const TWO_RULES =
  'looks like two rules in one entry. Give each an entry of its own, and line up the dashes of the list.'

export function parseDenyRule(rule: Rule): CommandRule {
  const { words } = parseRule(rule)
  if (ASSIGNMENT.test(words[0] ?? '')) throw malformed(rule, 'starts with a variable. Start with the program.')
  if (words.some((word) => /^[a-z]+,[a-z]+$/i.test(word))) throw malformed(rule, TWO_RULES)
  // Other harnesses write "git push:*" for "git push" with any arguments.
  return { ...rule, words: words.map((word) => word.replace(/:\*$/, '*')) }
}

function parseRule(rule: Rule): CommandRule {
  const { parts, isUnderstood } = parseCommand(rule.text)
  const [part] = parts
  if (!part || part.text !== rule.text || !isUnderstood || /^[-^]|[:,?]/.test(part.words[0] ?? '')) {
    throw malformed(rule, 'is not one plain command. Write a program and its words, such as "git push" or "npm run *".')
  }
  // YAML joins an item that is indented too far to the one above it.
  const unquoted = rule.text.replace(/'[^']*'|"[^"]*"/g, 'text')
  if (/\s-\s+[a-z]|[\w*],(?:\s|$)/i.test(unquoted)) throw malformed(rule, TWO_RULES)
  return { ...rule, words: part.words }
}

export function parseAllowRule(rule: Rule): CommandRule {
  const parsed = parseRule(rule)
  if (rule.text !== '*' && parsed.words[0]?.includes('*')) {
    throw malformed(rule, 'has a * in the name of its program. Name the program, as in "npm *".')
  }
  return parsed
}
