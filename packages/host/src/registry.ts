import type { Context } from 'cordis'
import { rowOf } from './preset/row.ts'

/** Undoes a registration before its plugin unloads. */
export type Dispose = () => void

/** What plugins have registered, in the order of their rows, however their start-up interleaved. */
export class Registry<T> {
  private entries: { rank: number; item: T }[] = []
  items: readonly T[] = []

  /** Adds `item` until the plugin that owns `ctx` unloads. */
  add(ctx: Context, item: T): Dispose {
    const entry = { rank: rowOf(ctx)?.rank ?? Infinity, item }
    const undo = ctx.effect(() => {
      this.replace([...this.entries, entry].sort((a, b) => a.rank - b.rank))
      return () => this.replace(this.entries.filter((other) => other !== entry))
    })
    return () => void undo()
  }

  private replace(entries: { rank: number; item: T }[]): void {
    this.entries = entries
    this.items = entries.map(({ item }) => item)
  }
}
