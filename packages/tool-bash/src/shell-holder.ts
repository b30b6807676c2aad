import type { Session } from '@tackle/host'
import type { Shells } from './shells.ts'

/** A loaded preset's claim on a session's shell. During a reload there are two. */
export interface Claim {
  /** How that preset starts a shell. */
  fingerprint: string
  withdraw(): unknown
}

/** Holds a session's shells across reloads, for as long as a loaded preset would start them in the same way. */
export class ShellHolder {
  private readonly claims = new Set<Claim>()
  private held: { shells: Shells; fingerprint: string } | undefined
  private wasReplaced = false
  private closing: Promise<unknown> | undefined

  static of(session: Session): ShellHolder {
    return session.state(
      'tool-bash',
      () => new ShellHolder(),
      (holder) => holder.close(),
    )
  }

  /** Gives the function that ends the claim. */
  claim(claim: Claim): () => Promise<void> {
    this.claims.add(claim)
    return async () => {
      this.claims.delete(claim)
      if (![...this.claims].some(({ fingerprint }) => fingerprint === this.held?.fingerprint)) await this.empty()
    }
  }

  /** `notes` tell of shells that were given up since the last call. */
  async open(fingerprint: string): Promise<{ shells: Shells; notes: string[] }> {
    if (this.held?.fingerprint !== fingerprint) await this.empty()
    this.held ??= { shells: new (await import('./shells.ts')).Shells(), fingerprint }
    const { shells } = this.held
    const notes = this.wasReplaced ? [REPLACED] : await shells.stopExposed()
    this.wasReplaced = false
    return { shells, notes }
  }

  private async empty(): Promise<void> {
    if (this.held) {
      this.wasReplaced = true
      this.closing = this.held.shells.close()
      this.held = undefined
    }
    await this.closing
  }

  private async close(): Promise<void> {
    await Promise.all([this.empty(), ...[...this.claims].map((claim) => claim.withdraw())])
  }
}

const REPLACED =
  "The preset changed how the shell runs, so it was restarted afresh in the session's folder and its jobs were stopped."
