import { statSync } from 'node:fs'

const POLL_MS = 200

/**
 * Notices saves by looking at each path. A system watcher follows the file and not its name, so it loses one that an
 * editor replaces, and it hears nothing from a network drive or through a symlink.
 */
export class Watcher {
  private readonly list: () => string[]
  private readonly onSave: (files: string[]) => void
  /** How each file was when it was loaded, when last announced, and at the last look. */
  private readonly stamps = new Map<string, { loaded: string; announced: string; seen: string }>()
  private readonly timer = setInterval(() => this.look(), POLL_MS).unref()

  constructor(list: Watcher['list'], onSave: Watcher['onSave']) {
    this.list = list
    this.onSave = onSave
    this.look()
  }

  /** The files that differ from what is loaded. */
  get unapplied(): string[] {
    return [...this.stamps].filter(([file, { loaded }]) => stampOf(file) !== loaded).map(([file]) => file)
  }

  /** Runs a load of the files. A save that comes during it is announced afterwards. */
  async across<T>(load: () => Promise<T>): Promise<T> {
    const before = [...this.stamps].map(([file, stamps]) => {
      stamps.announced = stampOf(file)
      return { stamps, stamp: stamps.announced }
    })
    try {
      const result = await load()
      for (const { stamps, stamp } of before) stamps.loaded = stamp
      return result
    } finally {
      this.look()
    }
  }

  close(): void {
    clearInterval(this.timer)
  }

  private look(): void {
    const files = new Set(this.list())
    for (const file of this.stamps.keys()) if (!files.has(file)) this.stamps.delete(file)
    let isSettled = true
    for (const file of files) {
      const seen = stampOf(file)
      const stamps = this.stamps.get(file) ?? { loaded: seen, announced: seen, seen }
      if (stamps.seen !== seen) isSettled = false
      this.stamps.set(file, Object.assign(stamps, { seen }))
    }
    // A file may be half written, or one of several that are being saved.
    if (!isSettled) return
    const saved = [...this.stamps].filter(([, { seen, announced }]) => seen !== announced)
    for (const [, stamps] of saved) stamps.announced = stamps.seen
    if (saved.length > 0) this.onSave(saved.map(([file]) => file))
  }
}

function stampOf(file: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(file, { bigint: true })
    return `${ino} ${size} ${mtimeNs} ${ctimeNs}`
  } catch {
    return 'missing'
  }
}
