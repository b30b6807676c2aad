import { stripControls } from '@tackle/text'
import picocolors from 'picocolors'

/** Only the terminal's own palette is used, which suits its background, and nothing is told by colour alone. */
export const style = picocolors.createColors(!process.env.NO_COLOR)

export const TAB = '    '

const INVISIBLE = /(?![\n ])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu
const NAMES: Record<string, string> = { '\r': 'CR', '\x1b': 'ESC' }

/** Makes text from a model, a tool or a file fit to show. All of it passes through this or `revealed`. */
export function inert(text: string): string {
  return stripControls(text).replaceAll('\t', TAB)
}

/** For what the user is asked to approve: every character that would not show is named, and none is dropped. */
export function revealed(text: string): string {
  return text.replace(INVISIBLE, (character) => {
    if (character === '\t') return style.dim('⇥'.padEnd(TAB.length))
    const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')
    return style.inverse(`‹${NAMES[character] ?? `U+${code}`}›`)
  })
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.max(0, Math.round(ms))}ms`
  const seconds = ms / 1000
  return seconds < 60 ? `${seconds.toFixed(1)}s` : `${Math.floor(seconds / 60)}m ${Math.floor(seconds % 60)}s`
}
