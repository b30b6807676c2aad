import type { Context } from '@tackle/host'

/** Collects the calls that were denied or not approved, those of subagents and of other tools too. */
export class Refusals {
  private readonly names = new Set<string>()

  watch(ctx: Context): void {
    ctx.on('session/event', (_agent, event) => {
      if (event.type !== 'result') return
      if (event.error?.code === 'denied' || event.error?.code === 'not_approved') this.names.add(event.name)
    })
  }

  /** Why a strict run has failed, if it has. */
  describe(): string | undefined {
    if (this.names.size === 0) return undefined
    return `--strict: a call of ${[...this.names].join(', ')} was denied or not approved.`
  }
}
