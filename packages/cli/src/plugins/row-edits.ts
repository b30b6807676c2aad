// Edits the rows of a preset as text, so that its comments and layout stay as they are.

import { idOf } from '@tackle/host/internal'
import {
  type Document,
  isMap,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  stringify,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml'

export interface NewRow {
  id: string
  name?: string
  from?: string | undefined
  config?: unknown
  disabled?: boolean | undefined
}

const STYLE = { lineWidth: 0, singleQuote: true }

export function addRow(text: string, row: NewRow): string {
  const { document, rows } = parse(text)
  const top = document.contents
  const block = (indent: number) => indented(stringify([row], STYLE), indent, text)
  if (rows && !rows.flow) return insertAfterLine(text, endOf(rows), block(columnOf(text, startOf(rows))))
  if (rows) {
    const last = rows.items.findLast(isMap)
    const at = last ? endOf(last) : startOf(rows) + 1
    return splice(text, at, at, `${last ? ', ' : ''}${JSON.stringify(row)}`)
  }
  if (isMap(top) && top.flow) return reprinted(document, () => document.set('plugins', [row]))

  const empty = document.get('plugins', true)
  if (isScalar(empty)) return insertAfterLine(splice(text, startOf(empty), endOf(empty), ''), startOf(empty), block(2))
  const indent = isMap(top) ? columnOf(text, startOf(top)) : 0
  return insertAfterLine(text, text.length, indented('plugins:\n', indent, text) + block(indent + 2))
}

/** Patches the row, if this file does not have it yet. */
export function setDisabled(text: string, id: string, disabled: boolean): string {
  const { document, rows } = parse(text)
  const row = findRow(rows, id)
  if (!row) return addRow(text, { id, disabled })
  const value = row.get('disabled', true)
  if (value?.tag) return reprinted(document, () => row.set('disabled', document.createNode(disabled)))
  if (value) return splice(text, startOf(value), endOf(value), String(disabled))
  if (row.flow) return splice(text, startOf(row) + 1, startOf(row) + 1, ` disabled: ${disabled},`)
  return insertAfterLine(text, endOf(row), indented(`disabled: ${disabled}\n`, columnOf(text, startOf(row)), text))
}

export function removeRow(text: string, id: string): string {
  const { document, rows } = parse(text)
  const row = findRow(rows, id)
  if (!rows || !row) return text
  if (rows.flow) return reprinted(document, () => rows.delete(rows.items.indexOf(row)))
  const dash = text.lastIndexOf('-', startOf(row))
  return splice(text, dash - columnOf(text, dash), endOfLine(text, endOf(row)), '')
}

function parse(text: string): { document: Document; rows: YAMLSeq | undefined } {
  const customTags = [{ tag: 'tag:yaml.org,2002:js', resolve: (source: string) => source }]
  const document: Document = parseDocument(text, { customTags })
  const rows = isMap(document.contents) ? document.get('plugins') : document.contents
  return { document, rows: isSeq(rows) ? rows : undefined }
}

function findRow(rows: YAMLSeq | undefined, id: string): YAMLMap | undefined {
  const word = (value: unknown) => (typeof value === 'string' ? value : undefined)
  return rows?.items.filter(isMap).find((row) => idOf({ id: word(row.get('id')), name: word(row.get('name')) }) === id)
}

/** For the rare forms that have no line to edit. Comments stay, and spacing may change. */
function reprinted(document: Document, change: () => unknown): string {
  change()
  return document.toString(STYLE)
}

const startOf = (node: Node) => node.range?.[0] ?? 0
const endOf = (node: Node) => node.range?.[1] ?? 0
const columnOf = (text: string, offset: number) => offset - (text.slice(0, offset).lastIndexOf('\n') + 1)
const lineEndOf = (text: string) => (text.includes('\r\n') ? '\r\n' : '\n')

/** The offset after the line break that ends the text before `offset`. */
function endOfLine(text: string, offset: number): number {
  return offset === 0 || text[offset - 1] === '\n' ? offset : text.indexOf('\n', offset) + 1 || text.length
}

function insertAfterLine(text: string, offset: number, lines: string): string {
  const at = endOfLine(text, offset)
  return splice(text, at, at, at === 0 || text[at - 1] === '\n' ? lines : lineEndOf(text) + lines)
}

function indented(lines: string, width: number, like: string): string {
  return lines.replace(/^(?=.)/gm, ' '.repeat(width)).replaceAll('\n', lineEndOf(like))
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end)
}
