import type { ConfigNode } from '@tackle/config'
import type { Context } from 'cordis'
import type { NameKind } from './catalog.ts'

/** One plugin of a resolved preset. */
export interface Row {
  id: string
  /** A built-in, an installed package, or a path relative to `file`. */
  name: string
  /** What to give `tackle add` to install the package, where that is not its name. */
  from?: string | undefined
  /** The newer built-in plugin whose id the row has. */
  displaces?: string | undefined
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
  /** Whether the row gives up a name that another wants too. */
  yields(kind: NameKind, name: string): boolean
  warn(text: string): void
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
