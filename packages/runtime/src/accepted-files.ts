import { hash as digest } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { Refusal } from './refusal.ts'

const POLL_MS = 200

type Hashes = Map<string, string | undefined>

/**
 * The rule that no edited preset is loaded unasked. An agent may be able to edit its own preset,
 * policy or plugins, so each file that was ever loaded counts only as the user last accepted it.
 */
export class AcceptedFiles {
  private readonly hashes: Hashes = new Map()

  /** A file that is loaded for the first time is accepted as it is. */
  add(files: readonly string[]): void {
    for (const file of files) if (!this.hashes.has(file)) this.hashes.set(file, hashOf(file))
  }

  has(file: string): boolean {
    return this.hashes.has(file)
  }

  changed(): string[] {
    return [...this.changes().keys()]
  }

  /** By default it checks every file, since what a preset will load is not known beforehand. */
  requireUnchanged(files?: readonly string[]): void {
    refuseAny(this.changed().filter((file) => files?.includes(file) ?? true))
  }

  /** Accepts every change, if the user has seen each file named. Gives those files. */
  accept(seen: readonly string[]): string[] {
    const changes = this.changes()
    refuseAny([...changes.keys()].filter((file) => !seen.includes(file)))
    for (const [file, hash] of changes) this.hashes.set(file, hash)
    return [...changes.keys()]
  }

  /**
   * Tells of each save once, until the function that it returns is called. It polls: a system watcher
   * loses a file that an editor replaces, and hears nothing from a network drive or through a symlink.
   */
  watch(onSave: (files: string[]) => void): () => void {
    let previous: Hashes = new Map()
    let announced: Hashes = new Map()
    const timer = setInterval(() => {
      const changes = this.changes()
      // A file may be half written, or one of several that are being saved.
      const isSettled = isDeepStrictEqual(changes, previous)
      previous = changes
      if (!isSettled) return
      const saved = [...changes].filter(([file, hash]) => !announced.has(file) || announced.get(file) !== hash)
      announced = changes
      if (saved.length > 0) onSave(saved.map(([file]) => file))
    }, POLL_MS).unref()
    return () => clearInterval(timer)
  }

  private changes(): Hashes {
    const present = [...this.hashes.keys()].map((file) => [file, hashOf(file)] as const)
    return new Map(present.filter(([file, hash]) => hash !== this.hashes.get(file)))
  }
}

function refuseAny(changed: string[]): void {
  if (changed.length === 0) return
  const advice = 'Check the change, then reload the presets, as with /reload.'
  throw new Refusal('conflict', `Changed since it was loaded: ${changed.join(', ')}. ${advice}`)
}

function hashOf(file: string): string | undefined {
  try {
    return digest('sha256', readFileSync(file))
  } catch {
    // A file that has gone has changed too.
    return undefined
  }
}
