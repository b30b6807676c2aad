// What the host and the worker say to each other.

export interface Job {
  /** QuickJS, as a compiled WebAssembly module. */
  engine: object
  code: string
  /** The names that `Object.keys(tools)` gives. */
  tools: string[]
  memoryMb: number
  maxLogBytes: number
}

export interface CallReply {
  id: number
  /** `{ value }`, or `{ error: { code, message } }`. */
  json: string
}

/** How the code ended. `json` is absent when it returned nothing. */
export type Ending = { type: 'returned'; json: string | undefined } | { type: 'threw'; message: string }

export type FromWorker =
  /** Loading is over, so the time from here on is the code's. */
  | { type: 'started' }
  | { type: 'log'; text: string }
  | { type: 'call'; id: number; name: string; json: string }
  /** `unsent` counts the calls that were made but never left the sandbox. */
  | { type: 'ended'; ending: Ending; unsent: number }
