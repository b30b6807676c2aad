import type { AssistantPart, Content } from '@tackle/host'

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`
  return `${Math.floor(ms / 60_000)} min ${Math.floor((ms % 60_000) / 1000)} s`
}

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 })

export function formatNumber(value: number): string {
  return compact.format(value).toLowerCase()
}

export function count(value: number, noun: string): string {
  return `${value.toLocaleString('en')} ${noun}${value === 1 ? '' : 's'}`
}

export function formatSize(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`
  const [amount, unit] = bytes < 1024 ** 2 ? [bytes / 1024, 'KB'] : [bytes / 1024 ** 2, 'MB']
  return `${Number(amount.toFixed(1))} ${unit}`
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) || path
}

/** The host's messages start in lower case, to follow "error:". */
export function sentence(text: string): string {
  return text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())
}

export function textOf(content: readonly (Content | AssistantPart)[], type: 'text' | 'reasoning' = 'text'): string {
  return content.flatMap((part) => (part.type === type ? part.text : [])).join('\n')
}

// These can make a command read differently from how it runs. The two joiners are left, since scripts and emoji need them.
const UNSEEN = /(?![\n\t]|\u200c|\u200d)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu

/** Spells out the characters that would not show, for text that the user has to judge. */
export function reveal(text: string): string {
  return text.replace(UNSEEN, (char) => `‹U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`)
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are a terminal's escape sequences
const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g

/** A program's output as a terminal would leave it: with no colour codes, and a progress bar in its last state. */
export function plainOutput(text: string): string {
  const lines = text.replace(ESCAPES, '').split('\n')
  return reveal(lines.map((line) => line.split('\r').findLast(Boolean) ?? '').join('\n')).trimEnd()
}
