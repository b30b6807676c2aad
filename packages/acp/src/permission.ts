import type { PermissionOption, ToolCallContent } from '@agentclientprotocol/sdk'
import type { Answer, Question } from '@tackle/host'
import { changedFiles, diffContent, textContent } from './content.ts'
import { revealed } from './revealed.ts'

interface Offer extends PermissionOption {
  answer: Answer
}

/** Of the ways to be remembered the narrowest is first, since a client that picks by kind takes the first. */
export function offersFor({ canRemember, widerRules }: Question): Offer[] {
  const remembered: Offer[] = [
    { optionId: 'session', kind: 'allow_always', name: 'Allow for this session', answer: { choice: 'session' } },
    { optionId: 'always', kind: 'allow_always', name: 'Always allow', answer: { choice: 'always' } },
  ]
  if (widerRules) {
    const name = `Always allow: ${revealed(widerRules.join(', '))}`
    remembered.push({ optionId: 'wider', kind: 'allow_always', name, answer: { choice: 'always', wider: true } })
  }
  return [
    { optionId: 'once', kind: 'allow_once', name: 'Allow', answer: { choice: 'once' } },
    ...(canRemember ? remembered : []),
    { optionId: 'no', kind: 'reject_once', name: 'Reject', answer: { choice: 'no' } },
  ]
}

/** The reason, and then the whole of what would be done: the diff, or else every argument. */
export function questionContent({ text, call, view }: Question, cwd: string): ToolCallContent[] {
  const reason = textContent(revealed(text))
  const files = changedFiles(view)
  if (files.length > 0) return [reason, ...diffContent(files, cwd)]
  const args = Object.entries(call?.args ?? {}).map(
    ([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  )
  return args.length > 0 ? [reason, textContent(revealed(args.join('\n')))] : [reason]
}
