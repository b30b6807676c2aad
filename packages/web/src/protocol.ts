// What the server and the page share: the shapes that the routes answer with.

import type { Explanation, JsonSchema } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'

export type {
  Block,
  ChatEvent,
  ChatState,
  ChatSummary,
  Output,
  PathChoice,
  PlannedFile,
  Restoration,
  RewindScope,
  Status,
} from '@tackle/runtime'

export type FailureCode =
  'invalid' | 'unauthorized' | 'forbidden' | 'not_found' | 'conflict' | 'too_large' | 'config' | 'failed'

export interface Failure {
  error: { code: FailureCode; message: string }
}

interface PresetChoice {
  name: string
  file: string
  description: string
  /** Why its file cannot be read, if it cannot. */
  problem?: string | undefined
}

export interface ServerInfo {
  cwd: string
  /** How tackle is run in this install, for advice. */
  command: string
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

export interface SessionFilter {
  q?: string | undefined
  /** Days, as YYYY-MM-DD. */
  since?: string | undefined
  until?: string | undefined
}

export interface FileQuery {
  paths: string[]
  /** Also the documents and pictures that were last written in this time. */
  written?: { from: number; until: number } | undefined
}

export interface OfferedFile {
  path: string
  size: number
}

export type FilePreview =
  { type: 'image'; mimeType: string; data: string } | { type: 'text'; text: string; isCut: boolean }
