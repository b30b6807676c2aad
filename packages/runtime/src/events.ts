// What a front end is told of a chat. It is all JSON, so that it can be sent to a page as it is.

import type { SessionEvent } from '@tackle/host'
import type { Settings } from '@tackle/host/internal'

export type ChatState = 'idle' | 'running' | 'waiting'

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
  /** These are known while the session is held. */
  model?: string | undefined
  settings?: Settings | undefined
  context?: { tokens: number; window: number } | undefined
  /** In US dollars, of the turns that have ended. Left out where a model's price is not known. */
  cost?: number | undefined
}

/** A paragraph, or a list of terms with their meanings. */
export type Block = string | [term: string, meaning: string][]

/** What a slash command has to show. One that starts a turn has none. */
export interface Output {
  type: 'output'
  command: string
  /** All of it as plain text. */
  text: string
  /** The same for a front end that lays out lists, without the choices. */
  blocks: Block[]
  /** The command failed, and the text says why. */
  failed?: boolean | undefined
  /** It needs an argument, which can be completed. */
  offersChoices?: boolean | undefined
  /** The id of the chat that the user has asked to go to. */
  moveTo?: string | undefined
}

export type ChatEvent =
  | SessionEvent
  | Status
  /** A slash command begins. `text` is as it was entered. */
  | { type: 'command'; text: string }
  | Output
