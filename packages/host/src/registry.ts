import { messageOf } from '@tackle/plumbing'
import type { Context } from 'cordis'
import { scopedTo } from './plugin-scope.ts'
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
