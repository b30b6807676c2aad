import { tryParseJson } from '@tackle/plumbing'
import { formatBytes, stripControls } from '@tackle/text'
import * as z from 'zod'

const MAX_OUTPUT_LENGTH = 4000
const INLINE_DATA = /(?<=;base64,)[A-Za-z0-9+/=]{200,}/g

const Text = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(''))])
const Output = z.object({
  text: Text.optional(),
  data: z.record(z.string(), z.unknown()).optional(),
  ename: z.string().optional(),
  evalue: z.string().optional(),
  traceback: z.array(z.string()).optional(),
})
const Cell = z.object({
  cell_type: z.string(),
  source: Text,
  outputs: z.array(Output).default([]),
  attachments: z.record(z.string(), z.unknown()).default({}),
})
const Notebook = z.object({ cells: z.array(Cell) })

export interface Cells {
  text: string
  /** False if an output or an attachment is left out or cut. */
  isWhole: boolean
}

/** A notebook's cells and the text of their outputs. Undefined if the JSON is no notebook. */
export function cellsOf(json: string): Cells | undefined {
  const cells = Notebook.safeParse(tryParseJson(json)).data?.cells
  if (!cells) return undefined
  const lines: string[] = []
  let isWhole = true
  const leftOut = (what: string) => {
    isWhole = false
    return `[${what} left out]`
  }
  const show = (text: string, maxLength = Infinity) => {
    const plain = text.replace(INLINE_DATA, (data) => leftOut(formatBytes(data.length))).replace(/\n$/, '')
    if (plain) lines.push(plain.slice(0, maxLength))
    if (plain.length > maxLength) lines.push(leftOut(`${plain.length - maxLength} more characters`))
  }

  for (const [i, { cell_type, source, outputs, attachments }] of cells.entries()) {
    lines.push(`--- Cell ${i + 1} of ${cells.length} (${cell_type}) ---`)
    show(source)
    for (const name of Object.keys(attachments)) lines.push(leftOut(`attachment ${name}`))
    if (outputs.length > 0) lines.push('--- Output ---')
    for (const { text, data = {}, ename, evalue, traceback = [] } of outputs) {
      const { 'text/plain': plain, ...rich } = data
      const error = ename && [`${ename}: ${evalue}`, ...traceback].join('\n')
      show(stripControls(text ?? error ?? Text.safeParse(plain).data ?? ''), MAX_OUTPUT_LENGTH)
      for (const type of Object.keys(rich)) lines.push(leftOut(type))
    }
  }
  return { text: lines.join('\n'), isWhole }
}
