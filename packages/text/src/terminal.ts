// Node's own stripVTControlCharacters leaves parts of window titles, links and some colours behind.
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const ESCAPES = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\x9c\n]*(?:[\x07\x9c]|\x1b\\)|\x1b[ -/]*[0-~]/g
// Bidirectional overrides can make a command read differently from how it runs.
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu

/** Removes escape sequences and control characters, except line feeds and tabs, so that text stays text. */
export function stripControls(text: string): string {
  return text.replace(ESCAPES, '').replace(CONTROLS, '')
}
