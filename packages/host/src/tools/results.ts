import { isObject } from '@tackle/plumbing'
import { clip } from '@tackle/text'
import type { ErrorCode } from '../errors.ts'
import { BYTES_PER_TOKEN, type Content, textOf } from '../messages.ts'
import type { ToolResult } from './define.ts'
import type { View } from './view.ts'

const MAX_RESULT_BYTES = 100 * 1024
const MAX_RESULT_LINES = 10_000
const MIN_RESULT_BYTES = 2048
const MAX_SHARE_OF_WINDOW = 0.2
// Providers refuse larger images, and a stored one would fail every later request.
const MAX_IMAGE_BASE64_BYTES = 5 * 1024 * 1024
const MAX_VIEW_BYTES = 2 * MAX_RESULT_BYTES

export function failure(code: ErrorCode, message: string): ToolResult {
  return { ok: false, error: { code, message }, content: [{ type: 'text', text: `Error (${code}): ${message}` }] }
}

export function renderByDefault(value: unknown): Content[] {
  return [{ type: 'text', text: typeof value === 'string' ? value : (JSON.stringify(value) ?? '') }]
}

export function isContentList(value: unknown): value is Content[] {
  const isContent = (part: unknown) =>
    isObject(part) &&
    (part.type === 'image'
      ? typeof part.data === 'string' && typeof part.mimeType === 'string'
      : part.type === 'text' && typeof part.text === 'string')
  return Array.isArray(value) && value.every(isContent)
}

export function isResult(result: ToolResult): boolean {
  return isContentList(result.content) && (result.ok === true || typeof result.error?.message === 'string')
}

export function maxResultBytes(contextWindow: number): number {
  const share = Math.floor(contextWindow * MAX_SHARE_OF_WINDOW * BYTES_PER_TOKEN)
  return Math.max(MIN_RESULT_BYTES, Math.min(MAX_RESULT_BYTES, share))
}

/** Bounds what the model gets. The typed value stays whole. */
export function capResult(result: ToolResult, maxBytes: number): ToolResult {
  const limits = { maxBytes, maxLines: MAX_RESULT_LINES }
  const images = result.content.filter((part) => part.type === 'image')
  const kept = images.filter(({ data }) => data.length <= MAX_IMAGE_BASE64_BYTES)
  const note = kept.length < images.length ? '\n[An image was left out: it is over 5 MB once encoded.]' : ''
  const content: Content[] = [{ type: 'text', text: clip(textOf(result.content) + note, limits).text }, ...kept]
  if (result.ok) return { ...result, content }
  return { ok: false, error: { ...result.error, message: clip(result.error.message, limits).text }, content }
}

/** A view too large for the log is dropped, and front ends show the text. */
export function ifSmall(view: View | undefined): View | undefined {
  return view && JSON.stringify(view).length <= MAX_VIEW_BYTES ? view : undefined
}
