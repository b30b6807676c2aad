import type * as z from 'zod'

export interface Attachment {
  name: string
  bytes: Buffer
}

/** One piece of a message, already escaped and within the type's limit. */
interface Outgoing {
  text: string
  /** Empty on all but the last piece. */
  files: Attachment[]
}

/** The most messages that a service takes in a stretch of time. */
export interface Rate {
  count: number
  perMs: number
}

/** A kind of destination, such as `slack`. `Settings` are the keys of a destination beside `type`. */
export interface ChannelType<Settings = unknown> {
  name: string
  settings: z.ZodType<Settings>
  /** The values that must never reach a log, a model or a child process. */
  secrets?(settings: Settings): (string | undefined)[]
  /** Longer text is sent in pieces. */
  limit?: { size: number; unit: 'characters' | 'bytes' }
  rates?: Rate[]
  /** Disarms the service's own syntax, such as a mention of everyone. */
  escape?(text: string): string
  /** Whether `send` takes files. */
  takesFiles?(settings: Settings): boolean
  /** Throws with the service's own reason. `post` makes a request within the rates. */
  send(settings: Settings, message: Outgoing, post: Post, signal: AbortSignal): Promise<void>
  /** How a destination takes messages in, if it does. */
  listening?(settings: Settings): Listening | undefined
}

export interface PostOptions {
  /** A string or a Buffer goes as it is, a form as multipart, and anything else as JSON. */
  body: unknown
  method?: string
  headers?: Record<string, string>
  timeoutMs?: number
}

/** Gives the parsed JSON of a 2xx answer, or its text. Any other status throws. */
export type Post = (url: string | URL, options: PostOptions) => Promise<unknown>

/** A chat in which people talk to an agent. */
export interface Listening {
  /** Destinations with the same account share one connection. */
  account: string
  chat: string
  /** Who is heard. The first is the owner, who answers approvals. */
  senders: string[]
  agent?: string | undefined
  /** Receives until the connection ends or `signal` aborts. It is called again after either end. */
  receive(inbox: Receiver, signal: AbortSignal): Promise<void>
}

export interface Incoming {
  /** The same if the service delivers the message again. */
  id: string
  chat: string
  sender: string
  text: string
}

export interface Receiver {
  /** The cursor that was last stored. */
  readonly cursor: string | undefined
  /** Stores messages with the new cursor. Once it returns, they may be acknowledged. */
  accept(messages: Incoming[], cursor?: string): void
  /** The service has answered, with or without messages. */
  noteContact(): void
}
