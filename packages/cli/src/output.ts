import { stripControls } from '@tackle/text'

/** Writes to stdout even when it is reserved. */
export const writeOut = process.stdout.write.bind(process.stdout)

/** Keeps stdout for the result: from here on, whatever a plugin writes there goes to stderr. */
export function reserveStdout(): void {
  process.stdout.write = process.stderr.write.bind(process.stderr)
}

/** Prints a line of the result. A terminal gets no control codes; a pipe or a file gets the text as it is. */
export function print(text: string): void {
  writeOut(`${process.stdout.isTTY ? stripControls(text) : text}${text.endsWith('\n') ? '' : '\n'}`)
}

export function printJson(value: unknown, indent = 2): void {
  // JSON escapes the C0 controls but not these, which a terminal also acts on.
  const json = JSON.stringify(value, (_key, item) => (typeof item === 'bigint' ? String(item) : item), indent)
  writeOut(`${json.replace(/[\u007f-\u009f]/g, (c) => `\\u00${c.charCodeAt(0).toString(16)}`)}\n`)
}

/** Prints a line of progress, on stderr. */
export function report(text: string): void {
  process.stderr.write(`${stripControls(text)}\n`)
}

export function printWarning(text: string): void {
  report(`warning: ${text}`)
}

export function printError(text: string): void {
  report(`error: ${text}`)
}

/** Aligns all columns but the last, which may hold text of any width. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths: number[] = []
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length)
  const line = (row: readonly string[]) => row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join('  ')
  return rows.map((row) => line(row).trimEnd()).join('\n')
}

/** The first line of a text, cut to `width` characters. */
export function oneLine(text: string, width = 100): string {
  const [first = '', ...rest] = text.trim().split('\n', 2)
  const characters = [...first.slice(0, 2 * width + 2)]
  return characters.length > width || rest.length > 0 ? `${characters.slice(0, width - 1).join('')}…` : first
}
