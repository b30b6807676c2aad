/** Editors draw Markdown. In a fence that it cannot close, a tool's text stays text. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}\n${text.replace(/\n$/, '')}\n${fence}`
}

/** Names the characters that would not show, so that the user approves what will really be run. */
export function revealed(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => {
    return `‹U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`
  })
}
