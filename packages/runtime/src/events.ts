// What a front end is told of a chat. It is all JSON, so that it can be sent to a page as it is.

import type { SessionEvent } from '@tackle/host'
import type { Settings } from '@tackle/host/internal'

export type ChatState = 'idle' | 'running' | 'waiting'

/** A message or a command that waits. */
export interface QueuedInput {
  id: string
  /** As it was typed. */
  text: string
  attachments: number
  /** A stop, a failure or a restart has left it to go with the next message. */
  isParked: boolean
}

/** What is known of a chat beyond its session's events. */
export interface Status {
  type: 'status'
  state: ChatState
  /** This process has the session open, so nothing else can continue it. */
  held: boolean
  demo: boolean
  /** The id of the question that waits for an answer. */
  questionId?: string | undefined
  /** Messages that the model has not been given yet, and commands that have not begun. */
  queued: string[]
  /** The same, for a front end that edits them. */
  queue: QueuedInput[]
  /** The turns whose file changes can be undone, and those whose undo can be taken back. */
  undoable: number[]
  redoable: number[]
  /** The last turn failed or was stopped, and can be tried again. */
  canRetry: boolean
  /** Nothing can be changed until the user accepts a plan. */
  planning: boolean
  /** The model that was chosen for the next turn. */
  nextModel?: string | undefined
  /** These are known while the session is held. */
  model?: string | undefined
  settings?: Settings | undefined
  context?: { tokens: number; window: number } | undefined
  /** In US dollars, of the turns that have ended. Left out where a model's price is not known. */
  cost?: number | undefined
}

export type Terms = [term: string, meaning: string][]

/** A paragraph, or a list. */
export type Block = string | Terms

/** What a slash command has to show. One that starts a turn has none. */
export interface Output {
  type: 'output'
  command: string
  /** All of it as plain text. */
  text: string
  /** The same for a front end that lays out lists, without the choices. */
  blocks: Block[]
  /** A unified diff to draw after the blocks. */
  diff?: string | undefined
  /** Text to put in the composer. */
  draft?: string | undefined
  /** The command failed, and the text says why. */
  failed?: boolean | undefined
  /** It needs an argument. These are the whole commands that it could have been. */
  choices?: Terms | undefined
  /** The id of the chat that the user has asked to go to. */
  moveTo?: string | undefined
}

export type ChatEvent =
  | SessionEvent
  | Status
  /** A slash command begins. `text` is as it was entered. */
  | { type: 'command'; text: string }
  | Output
  /** The session is gone, and nothing more follows. */
  | { type: 'deleted' }
