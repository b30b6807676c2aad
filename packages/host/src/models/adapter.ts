import type { AssistantPart, Message, Usage } from '../messages.ts'
import type { Session } from '../session/session.ts'
import type { WireSchema } from '../tools/define.ts'

/** A place that serves models, as a row of data. */
export interface Provider {
  name: string
  /** The adapter that speaks to it. */
  api: string
  /** Without one, the provider stands for any server, and the user has to give it. */
  baseUrl?: string | undefined
  /** The environment variable that usually holds its key. */
  keyVariable?: string | undefined
  /** It works without a key. */
  keyOptional?: boolean | undefined
  /** The model to use when only the provider is known. */
  defaultModel?: string | undefined
  contextWindow?: number | undefined
  headers?: Record<string, string> | undefined
  /** Extra fields for each request's body. A null removes one. */
  body?: Record<string, unknown> | undefined
}

/** A model by name. Policy needs no more, so this takes no key. */
export interface Model {
  /** `provider/name`. */
  label: string
  provider: string
  name: string
  /** A base URL that the user gave for this provider. */
  baseUrl?: string | undefined
}

/** All that an adapter needs to reach a model. */
export interface Connection {
  model: Model
  provider: Provider
  baseUrl: string
  apiKey: string | undefined
}

/** One request to a model. */
export interface ModelRequest extends Connection {
  system: string
  /** The same array from step to step, so that its wire form can be cached. */
  tools: readonly WireSchema[]
  messages: readonly Message[]
  /** The messages before this index were made under another system text, tool list or history. */
  resetAt: number
  maxOutputTokens?: number | undefined
  /** For what an adapter learns of a server, such as that it takes no images. */
  session: Session
  signal: AbortSignal
  onDelta(kind: 'text' | 'reasoning', text: string): void
  onRetry(retry: { attempt: number; delayMs: number; reason: string }): void
  warn(text: string): void
}

/** Why a reply ended. After `pause` the model is asked to go on. Whether there are calls is told by the content alone. */
export type StopReason = 'stop' | 'length' | 'refusal' | 'pause'

/** A whole reply. The host gives a call without a unique id one, and never runs arguments that are not valid JSON. */
export interface ModelReply {
  content: AssistantPart[]
  stopReason: StopReason
  usage?: Usage | undefined
}

/** Speaks one model API. It does its own retries, and then throws a `ModelError`. */
export interface ModelAdapter {
  api: string
  /** The providers that it knows by name. */
  providers: readonly Provider[]
  request(request: ModelRequest): Promise<ModelReply>
  /** The names of a server's models, for a user to choose from. */
  listModels?(connection: Connection, signal: AbortSignal): Promise<string[]>
}
