import type { Context } from 'cordis'
import type { ConfigNode } from '../config/node.ts'

/** One plugin of a resolved preset. */
export interface Row {
  id: string
  /** A built-in, an installed package, or a path relative to `file`. */
  name: string
  /** The preset that added the row. */
  file: string
  where: string
  /** The `file:line` of each patch. */
  patchedAt: string[]
  config?: ConfigNode | undefined
  disabled?: { where: string; expression?: string | undefined } | undefined
  /** The plugin itself, for a row given in code. */
  module?: unknown
}

export interface MountedRow extends Row {
  rank: number
}

const rows = new WeakMap<object, MountedRow>()

/** A context whose plugins, and theirs in turn, belong to `row`. */
export function contextFor(ctx: Context, row: MountedRow): Context {
  const scope = ctx.extend()
  rows.set(scope, row)
  return scope
}

/** The row of the plugin that owns `ctx`. */
export function rowOf(ctx: Context): MountedRow | undefined {
  for (let scope: object | null = ctx; scope; scope = Object.getPrototypeOf(scope)) {
    const row = rows.get(scope)
    if (row) return row
  }
  return undefined
}
