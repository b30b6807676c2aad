import type { FileTree } from '@tackle/workspace'
import type { Piece } from '../pieces.ts'

/** A line that a match touches. */
export interface Hit {
  /** From 0. */
  line: number
  /** Where the line's first match starts, in UTF-8 bytes. */
  column: number
}

export interface Narrowing {
  /** What files may be in, beside UTF-8 and UTF-16. */
  encodings: readonly string[]
  /** Globs of the only file names that matter; empty for all. */
  names: string[]
}

/**
 * The part of one search in which the engines differ. Reading, decoding, ignore rules and paging are shared, which is
 * why they agree. Whatever an engine still has running ends when the signal that it was given aborts.
 */
export interface Engine {
  /** Paths in the tree, among them every file that matches. Undefined if all have to be read. */
  narrow(tree: FileTree, narrowing: Narrowing): Promise<string[] | undefined>
  /** Each piece in turn, with its hits. */
  match(pieces: Piece[]): AsyncIterable<[Piece, Hit[]]>
}
