import type { Answer, Question } from '../agent/questions.ts'
import { ConfigError, type ErrorCode } from '../errors.ts'
import type { AssistantPart, Content, Message, Usage } from '../messages.ts'
import type { StopReason } from '../models/adapter.ts'
import type { WireSchema } from '../tools/define.ts'
import type { View } from '../tools/view.ts'

export const FORMAT_VERSION = 1

/** The first line of a session's log. */
export interface SessionHeader {
  type: 'session'
  version: number
  id: string
  /** The real path of the working folder. */
  cwd: string
  createdAt: string
  /** The session that started this one as a subagent. */
  parentId?: string | undefined
}

/** What decides a session's access. A resumed session keeps it. */
export interface Settings {
  /** A built-in preset's name, or an absolute path. */
  preset: string
  policy?: string | undefined
  agent?: string | undefined
  confine?: boolean | undefined
}

/** How a turn ended. */
export interface TurnResult {
  outcome: 'done' | 'failed' | 'cancelled'
  /** The answer, when the turn is done. */
  text: string
  error?: string | undefined
  /** With that of the turn's summaries and subagents. */
  usage: Usage
  steps: number
}

/** The part of a request that stays the same from step to step. A new one is a reset. */
export interface RequestContext {
  reason: 'start' | 'reload' | 'model'
  model: string
  baseUrl?: string | undefined
  system: string
  tools: WireSchema[]
  /** Made-up turns that go before the conversation. */
  examples?: Message[] | undefined
}

export type EventBody =
  /** `files` has the hash of each preset, policy and plugin file that was loaded. */
  | ({ type: 'settings'; files: Record<string, string> } & Settings)
  | ({ type: 'context' } & RequestContext)
  /** A `retry` has no message of its own, and replaces a stopped reply that ended the turn before. */
  | { type: 'turn_start'; retry?: true | undefined }
  | { type: 'user'; content: Content[] }
  /** Text for the model that the user did not write. */
  | { type: 'notice'; text: string }
  | {
      type: 'assistant'
      content: AssistantPart[]
      /** The text as it came, when the calls in `content` were read from it. */
      sentText?: string | undefined
      model: string
      stopReason: StopReason
      /** A stop or a failure cut the reply short. This is the text that had come, and its usage is unknown. */
      stopped?: true | undefined
      usage: Usage
      durationMs: number
      firstTokenMs?: number | undefined
    }
  /** Logged before the call runs. `parentId` is the call whose tool made this one. */
  | {
      type: 'call'
      id: string
      name: string
      /** The name as it was sent, if that was not the tool's own. */
      sentName?: string | undefined
      /** As they were sent. */
      args: unknown
      /** What the tool was given in their place, if they were repaired. */
      repairedArgs?: unknown
      title?: string | undefined
      parentId?: string | undefined
    }
  | {
      type: 'result'
      id: string
      name: string
      ok: boolean
      content: Content[]
      error?: { code: ErrorCode; message: string }
      view?: View | undefined
      durationMs: number
      parentId?: string | undefined
    }
  /** The conversation is replaced by `messages`. The earlier events stay in the log. A rewind goes back to before `turn`. */
  | { type: 'history'; reason: string; messages: Message[]; turn?: number | undefined }
  /** While it is active, the session and its subagents can change nothing. */
  | { type: 'plan'; active: boolean }
  | { type: 'question'; id: string; question: Question }
  | { type: 'answer'; id: string; answer: Answer }
  /** For the user; the model does not see it. */
  | { type: 'warning'; text: string }
  | ({ type: 'turn_end' } & TurnResult)
  /** A plugin's own record. It is never sent to the model. */
  | { type: 'plugin'; plugin: string; data: unknown }

/** An event in a session's log. `seq` rises with each, and `time` is in milliseconds since 1970. */
export type LoggedEvent = EventBody & { seq: number; time: number }

/** An event that front ends get as it happens and that is never stored. */
export type LiveEvent =
  /** A request is on its way. */
  | { type: 'step_start'; step: number }
  | { type: 'delta'; kind: 'text' | 'reasoning'; text: string }
  /** The request will be made again: discard its deltas. */
  | { type: 'retry'; attempt: number; delayMs: number; reason: string }
  | { type: 'progress'; id: string; text: string }

/** Anything that a session's listener gets. Skip a type that you do not know. */
export type SessionEvent = LoggedEvent | LiveEvent

export type EventOf<Type extends LoggedEvent['type']> = Extract<LoggedEvent, { type: Type }>

/** What an open session and a stored one both tell without reading their whole log. */
export interface SessionGlance {
  header: SessionHeader
  lastEvent<Type extends LoggedEvent['type']>(type: Type): EventOf<Type> | undefined
}

/** The settings that a session last ran with; none if it never ran. Throws if they are lost. */
export function keptSettings(source: SessionGlance): Settings | undefined {
  const settings = source.lastEvent('settings')
  if (settings || !source.lastEvent('user')) return settings
  const advice = 'Give the preset and any restrictions again to resume it.'
  throw new ConfigError(
    `the settings of the session ${source.header.id} are damaged, so its limits are unknown. ${advice}`,
  )
}

export function settingsOf({ preset, policy, agent, confine }: Settings): Settings {
  return { preset, policy, agent, confine: confine || undefined }
}
