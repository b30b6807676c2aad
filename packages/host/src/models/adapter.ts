import type { AssistantPart, Message, Usage } from '../messages.ts'
import type { Session } from '../session/session.ts'
import type { WireSchema } from '../tools/define.ts'
import type { Effort, ReasoningLevel } from './effort.ts'
import type { FactsTable, ModelFacts } from './facts.ts'

/** A place that serves models, as a row of data. */
export interface Provider {
  name: string
  /** The adapter that speaks to it. */
  api: string
  /** An API to try first, if the preset has it. After a 404 or 405 the session uses `api`. */
  preferredApi?: string | undefined
  /** Without one, the provider stands for any server, and the user has to give it. */
  baseUrl?: string | undefined
  /** Its base URL in each region, where it has several. */
  regions?: Record<string, string> | undefined
  /** Its models run in this process, so it has no address and no key. */
  inProcess?: boolean | undefined
  /** The environment variable that usually holds its key. */
  keyVariable?: string | undefined
  /** Read when `keyVariable` is not set. */
  otherKeyVariable?: string | undefined
  /** It works without a key. */
  keyOptional?: boolean | undefined
  /** The model to use when only the provider is known. */
  defaultModel?: string | undefined
  /** The window of a model that nothing else is known of. */
  contextWindow?: number | undefined
  /** What is known of its models without asking it. */
  knownModels?: FactsTable | undefined
  /** Whether tools are sent as the API has them, or described in the prompt. Default: found out. */
  toolCalls?: 'native' | 'prompt' | undefined
  headers?: Record<string, string> | undefined
  /** Extra fields for each request's body. A null removes one. */
  body?: Record<string, unknown> | undefined
  quirks?: Quirks | undefined
  /** The timeouts and retries of the row that names it, for the adapter of its preferred API. */
  limits?: Record<string, number> | undefined
  /** A user's config may have had this name before it was built in. If so, theirs wins. */
  isRecent?: boolean | undefined
}

/** Where a provider departs from its API. Some are also learnt from a server's refusal. */
export interface Quirks {
  outputLimitField?: 'max_completion_tokens'
  /** Each request carries an output limit, since its own is low. */
  needsOutputLimit?: boolean
  /** Every reply needs `reasoning_content`, even one that another provider made. */
  needsReasoning?: boolean
  /** The `extra_content` for the first call of a reply that came with none. */
  unsignedCall?: object
  /** It cuts a prompt to its context without a word. */
  cutsPrompts?: boolean
  /** Its `/props` says whether the model's template has a place for tools. */
  hasProps?: boolean
  /** A call's id is nine letters and digits. */
  shortCallIds?: boolean
  /** A user message may not come straight after a tool result. */
  replyAfterResults?: boolean
  /** The account may not have summaries of the reasoning. */
  hidesReasoning?: boolean
  /** The models whose name has this word are cached only on request. */
  cachesOnRequest?: string
  /** Its usage has a `cost` in US dollars. */
  reportsCost?: boolean
  /** The effort to ask for when none is chosen, since its own default may be none. */
  defaultEffort?: Effort
  /** The body fields that turn reasoning on and off, and the field that takes a level or a budget. */
  reasoning?: { on?: object; off: object; levelField?: string; budgetField?: string }
  /** What its own error codes mean. */
  errorCodes?: Record<string, 'overflow' | 'quota'>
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
  /** Empty for a provider that is `inProcess`. */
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
  /** Set for a short answer aside, such as a summary. */
  maxOutputTokens?: number | undefined
  /** The output limit for a server that needs one: the model's own, as far as its window leaves room. */
  defaultOutputTokens?: number | undefined
  /** Left out when the server is to decide. */
  effort?: ReasoningLevel | undefined
  facts?: ModelFacts | undefined
  /** Whether a reply may start with this text. An adapter that picks the tokens itself takes the likeliest that passes. */
  accepts?(text: string): boolean
  /** For what an adapter learns of a server. */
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
  /** The server's reason for a refusal. */
  stopDetail?: string | undefined
  /** The host adds the cost, unless the server gave it. */
  usage?: Usage | undefined
  /** The part of the input that was written to the cache, which has a price of its own. */
  cacheWriteTokens?: number | undefined
}

/** Makes a request, or throws a `ModelError`. */
export type SendRequest = (request: ModelRequest) => Promise<ModelReply>

/** Stands round every request to a model. It may change the request, the reply, or call `next` again. */
export type Interceptor = (request: ModelRequest, next: SendRequest) => Promise<ModelReply>

/** Speaks one model API. It does its own retries, and then throws a `ModelError` or an `ApiError`. */
export interface ModelAdapter {
  api: string
  /** The providers that it knows by name. */
  providers: readonly Provider[]
  request(request: ModelRequest): Promise<ModelReply>
  /** Throws a `ConfigError` if the model cannot be asked, such as one that is not downloaded. It makes no request. */
  check?(connection: Connection): void
  /** The names of a server's models, for a user to choose from. */
  listModels?(connection: Connection, signal: AbortSignal): Promise<string[]>
  /** A server's models with what it says of each. It serves in place of `listModels`. */
  describeModels?(connection: Connection, signal: AbortSignal): Promise<FactsTable>
}
