// The shapes that the routes answer with. The page imports them as types.

import type { Explanation, JsonSchema } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'

export type { ChatEvent, ChatState, ChatSummary, Output, Status } from '@tackle/runtime'

export type FailureCode =
  'invalid' | 'unauthorized' | 'forbidden' | 'not_found' | 'conflict' | 'too_large' | 'config' | 'failed'

export interface Failure {
  error: { code: FailureCode; message: string }
}

export interface PresetChoice {
  name: string
  file: string
  description: string
  /** Why its file cannot be read, if it cannot. */
  problem?: string | undefined
}

export interface ServerInfo {
  cwd: string
  defaultPreset: string
  presets: PresetChoice[]
  /** Loaded files that now differ on disk, or that an open session lacks. A reload applies them. */
  changedFiles: string[]
}

/** The tools that a reload gave to open sessions, and took from them. */
export interface ReloadOutcome {
  added: string[]
  removed: string[]
}

export interface ToolDetails extends Explanation {
  /** Only a tool that may be called has these. */
  description?: string | undefined
  parameters?: JsonSchema | undefined
}

export interface PresetDetails {
  /** The model that a new session would have. */
  model?: string | undefined
  /** Why that model cannot be asked, if it cannot. */
  modelProblem?: string | undefined
  /** Each provider's usual model. */
  suggestedModels: string[]
  tools: ToolDetails[]
  warnings: string[]
}

export type CallOutcome = Pick<EventOf<'result'>, 'ok' | 'content' | 'error' | 'view' | 'durationMs'> & {
  value?: unknown
}

export interface CommandChoice {
  name: string
  description: string
  /** A hint at what follows the name. */
  argument?: string | undefined
}
