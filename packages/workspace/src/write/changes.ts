import type { Agent } from '@tackle/host'
import type { Replacement } from '@tackle/text'

/** Who is making a change: a tool's `exec` will do. */
export interface Caller {
  agent: Agent
  signal?: AbortSignal | undefined
}

/** One thing to do to one file. `encoding` overrides detection and is remembered; it never converts the file. */
export type FileChange =
  /**
   * Creates a file and its folders. With `overwrite` it may replace one, keeping its format, unless that has changed
   * since the session last saw it. Set `checkLoss` for content that a model wrote: an overwrite is then refused if it
   * looks like a slip, or if the session has read only a part of the file.
   */
  | {
      kind: 'write'
      path: string
      content: string
      overwrite?: boolean | undefined
      encoding?: string | undefined
      checkLoss?: boolean | undefined
    }
  /**
   * `edit` gets the text with LF line ends, and gives ranges of it to replace: an array, or else in order. It may throw
   * to refuse. With `checkLoss`, an edit that would leave a notebook unreadable is refused.
   */
  | {
      kind: 'edit'
      path: string
      edit(text: string): Replacement[] | Iterable<Replacement>
      encoding?: string | undefined
      checkLoss?: boolean | undefined
    }
  /** Never overwrites. */
  | { kind: 'move'; path: string; to: string }
  | { kind: 'delete'; path: string }

/** What a change did, or would do. */
export interface ChangeResult {
  /** As it is shown; after a move, the new one. */
  path: string
  action: 'created' | 'updated' | 'unchanged' | 'moved' | 'deleted'
  /** Absent for a move or a deletion. */
  encoding?: string
  /** The size afterwards. */
  bytes: number
  /** Of a file that was overwritten, the number of lines. */
  lines?: { before: number; after: number }
  /** A unified diff. */
  diff: string
}
