// What the frame says around the input box: what goes on, what waits, and what can be done next.

import type { Attachment, QueuedInput, Status } from '@tackle/runtime'
import { formatBytes } from '@tackle/text'
import { oneLine } from '../output.ts'
import type { Input } from './input.ts'
import { counted, inert, style } from './style.ts'
import { shellRequestIn } from './user-shell.ts'

const SHOWN_WAITING = 3

/** `retryAt` is when a request that has failed is made again. */
export function activityText(busySince: number, retryAt: number): string {
  const now = Date.now()
  const waiting = `Trying again in ${Math.ceil((retryAt - now) / 1000)}s`
  const doing = retryAt > now ? waiting : `Working · ${Math.floor((now - busySince) / 1000)}s`
  return style.dim(`${doing} · Esc cancels`)
}

export function waitingRows(queue: QueuedInput[], files: Attachment[], width: number): string[] {
  const hidden = queue.length - SHOWN_WAITING
  const queued = queue.slice(-SHOWN_WAITING).map(({ text, attachments, isParked }) => {
    const extra = attachments > 0 ? ` (${counted(attachments, 'file')})` : ''
    return `${isParked ? 'kept' : 'queued'}${extra}: ${oneLine(text, width)}`
  })
  const attached = files.map(({ name, bytes }) => `attached: ${oneLine(name)} (${formatBytes(bytes.length)})`)
  return [...(hidden > 0 ? [`… ${hidden} more`] : []), ...queued, ...attached].map((row) => style.dim(inert(row)))
}

/** For the top of the input box. */
export function inputHint(input: Input, status: Status): string {
  const plan = status.planning ? style.yellow('plan mode') : ''
  const advice = adviceFor(input, status)
  return [plan, advice && style.dim(advice)].filter(Boolean).join(style.dim(' · '))
}

function adviceFor({ mode, editor }: Input, { state, queue, canRetry, planning }: Status): string {
  if (mode === 'searching') return 'search earlier input · Enter takes it · Esc goes back'
  if (mode === 'editingQueued') return 'queued message · Enter saves it; empty, Enter removes it'
  const shell = shellRequestIn(editor.text)
  if (shell) return `your own shell · the model ${shell.isPrivate ? 'is not told' : 'sees the output'}`
  if (state !== 'idle') return queue.length > 0 ? 'Up edits what is queued' : ''
  if (queue.length > 0) return 'Enter sends what is kept · Up edits it'
  if (canRetry) return '/retry tries the last turn again'
  return planning ? '/plan accept carries it out · /plan off' : ''
}
