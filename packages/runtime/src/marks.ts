// What both chats read out of a log. A page imports this, so it uses nothing of Node.

import type { SessionEvent } from '@tackle/host'

/** Something that the user did to a session between its turns. */
export type Mark =
  | { kind: 'undo' | 'redo'; turn: number; files: string[] }
  | { kind: 'rewind'; turn: number }
  | { kind: 'plan'; active: boolean }

const NAMED_FILES = 5

export function markOf(event: SessionEvent): Mark | undefined {
  if (event.type === 'plan') return { kind: 'plan', active: event.active }
  if (event.type === 'history' && event.turn !== undefined) return { kind: 'rewind', turn: event.turn }
  if (event.type !== 'plugin' || event.plugin !== 'workspace/undo') return undefined
  const { action, turn, files }: Record<string, unknown> = Object(event.data)
  if ((action !== 'undo' && action !== 'redo') || typeof turn !== 'number' || !Array.isArray(files)) return undefined
  return { kind: action, turn, files: files.map(String) }
}

export function describeMark(mark: Mark): string {
  if (mark.kind === 'plan') return mark.active ? 'Plan mode is on.' : 'Plan mode is off.'
  if (mark.kind === 'rewind') return `The conversation went back to before turn ${mark.turn}.`
  const more = mark.files.length - NAMED_FILES
  const files = `${mark.files.slice(0, NAMED_FILES).join(', ')}${more > 0 ? ` and ${more} more` : ''}`
  return `Turn ${mark.turn} was ${mark.kind === 'undo' ? 'undone' : 'redone'}: ${files}`
}
