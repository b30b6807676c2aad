import { messageOf } from '@tackle/plumbing'
import type { Context } from 'cordis'
import { scopedTo } from './plugin-scope.ts'
import type { NameKind } from './preset/catalog.ts'
import { type MountedRow, rowOf } from './preset/row.ts'

/** Undoes a registration before its plugin unloads. */
export type Dispose = () => void

interface Entry<T> {
  row: MountedRow | undefined
  item: T
}

/** What plugins have registered, in the order of their rows, however their start-up interleaved. */
export class Registry<T> {
  private entries: Entry<T>[] = []
  items: readonly T[] = []

  /** Adds `item` until the plugin that owns `ctx` unloads. */
  add(ctx: Context, item: T): Dispose {
    const row = rowOf(ctx)
    const entry = { row, item: typeof item === 'function' ? scopedTo(row, item) : item }
    const rank = ({ row }: Entry<T>) => row?.rank ?? Infinity
    const undo = ctx.effect(() => {
      this.replace([...this.entries, entry].sort((a, b) => rank(a) - rank(b)))
      return () => this.replace(this.entries.filter((other) => other !== entry))
    })
    return () => void undo()
  }

  rowOf(item: T): MountedRow | undefined {
    return this.entries.find((entry) => entry.item === item)?.row
  }

  /** @internal Adds `item`, whose name `twin` has, if either row yields the name. Undefined if neither does. */
  contest(ctx: Context, item: T, twin: T, kind: NameKind, name: string): Dispose | undefined {
    const rows = [rowOf(ctx), this.rowOf(twin)]
    const [loser] = rows.filter((row) => row?.yields(kind, name)).sort((a, b) => (b?.rank ?? 0) - (a?.rank ?? 0))
    if (!loser || rows[0] === rows[1]) return undefined
    const winner = rows.find((row) => row !== loser)
    const owner = winner ? `the row "${winner.id}" (${winner.where})` : 'another plugin'
    loser.warn(`The ${kind} "${name}" of ${owner} is used in place of that of "${loser.id}". Rename it to have both.`)
    if (loser === rows[0]) return () => {}
    this.replace(this.entries.filter((entry) => entry.item !== twin))
    return this.add(ctx, item)
  }

  /** Words an error of `item` so that it names the row to mend. `kind` is what the item is, such as "guard". */
  blame(item: T, kind: string, error: unknown): string {
    const row = this.rowOf(item)
    return `a ${kind}${row ? ` of the row "${row.id}" (${row.where})` : ''} failed: ${messageOf(error)}`
  }

  private replace(entries: Entry<T>[]): void {
    this.entries = entries
    this.items = entries.map(({ item }) => item)
  }
}
