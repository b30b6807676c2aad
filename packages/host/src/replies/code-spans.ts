/** A fenced block (to the end, if it is never closed), a span in backticks, or a quoted line. */
const QUOTED = /^ *(?<fence>`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^ *\k<fence>|(?![\s\S]))|``[^\n]*?``|`[^`\n]+`|^>.*/

/** The matches of `pattern` that Markdown does not show as code or as a quotation. */
export function* outsideCode(text: string, pattern: RegExp): Generator<RegExpExecArray> {
  const either = new RegExp(`(?<quoted>${QUOTED.source})|${pattern.source}`, 'gm')
  for (const match of text.matchAll(either)) if (match.groups?.quoted === undefined) yield match
}

/** What is inside the code fence, when the text is one fence and nothing else; otherwise the text. */
export function withoutFence(text: string): string {
  const inner = /^```[\w-]*\s([\s\S]*)```$/.exec(text)?.[1]
  return inner === undefined || /^ *```/m.test(inner) ? text : inner.trim()
}
