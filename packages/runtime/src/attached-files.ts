// How a file sits in a message, and how many may. A page imports this, so it uses nothing of Node.

import type { Content } from '@tackle/host'

export const MAX_ATTACHMENTS = 20
export const MAX_ATTACHMENT_BYTES = 50 * 1024 * 1024

const JSON_STRING = String.raw`("(?:[^"\\\n]|\\["\\bfnrt]|\\u[0-9a-f]{4})*")`
const FILE = new RegExp(`^<file path=${JSON_STRING}>\\n(.*)\\n</file>$`, 's')
const IMAGE_CAPTION = new RegExp(`^The image ${JSON_STRING}:$`)

/** Puts a file's name to what was read from it. */
export function labelAttachment(name: string, parts: Content[]): Content[] {
  const path = JSON.stringify(name)
  return parts.flatMap((part): Content[] =>
    part.type === 'text'
      ? [{ type: 'text', text: `<file path=${path}>\n${part.text}\n</file>` }]
      : [{ type: 'text', text: `The image ${path}:` }, part],
  )
}

/** The attached file that a text part of a user's message holds. The caption of an image has no text. */
export function attachmentOf({ text: given }: { text: string }): { name: string; text: string } | undefined {
  const [, name, text = ''] = FILE.exec(given) ?? IMAGE_CAPTION.exec(given) ?? []
  try {
    return name === undefined ? undefined : { name: JSON.parse(name), text }
  } catch {
    // The user has typed something that only looks like it.
    return undefined
  }
}

export function isTyped(part: Content): boolean {
  return part.type === 'text' && !attachmentOf(part)
}

/** A message without what is attached to it. */
export function typedText(content: readonly Content[]): string {
  return content.flatMap((part) => (part.type === 'text' && isTyped(part) ? part.text : [])).join('\n')
}
