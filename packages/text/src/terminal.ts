import { stripVTControlCharacters } from 'node:util'

// Bidirectional overrides can make a command read differently from how it runs.
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu

/** Removes escape sequences and control characters, except line feeds and tabs, so that text stays text. */
export function stripControls(text: string): string {
  return stripVTControlCharacters(text).replace(CONTROLS, '')
}
