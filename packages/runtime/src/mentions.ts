// `@path` in a message that is being typed. A page imports this, so it uses nothing of Node.

import type { PathChoice } from './files.ts'

/** Not the @ of an e-mail address. Chinese has no space before it. */
const OPEN_MENTION = /(?<![\w.+@-])@(?:"([^"\n]*)|([^\s"@]*))$/

/** The mention that `typed` ends in: where its @ is, and the path so far. */
export function openMentionIn(typed: string): { start: number; prefix: string } | undefined {
  const match = OPEN_MENTION.exec(typed)
  return match ? { start: match.index, prefix: match[1] ?? match[2] ?? '' } : undefined
}

/** That of a folder is left open, to go on in it. */
export function mentionOf({ path, isFolder }: PathChoice): string {
  const quote = /[\s@]/.test(path) ? '"' : ''
  return isFolder ? `@${quote}${path}` : `@${quote}${path}${quote} `
}
