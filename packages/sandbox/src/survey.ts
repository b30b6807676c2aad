import { type Dirent, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { codeOf } from '@tackle/plumbing'
import { bytesOf, pathFromBytes } from './bytes.ts'
import { realPathOf, statOf } from './paths.ts'

const MAX_CERTIFICATES_BYTES = 2 * 1024 * 1024
const OTHERS_MAY_READ = 0o004
/** Listing is synchronous, which is faster, so it pauses this often for timers and other sessions. */
const FOLDERS_PER_TURN = 256
/** File times are coarse, so a folder that changed this recently may change again and keep its time. */
const SETTLED_MS = 2000

export interface Findings {
  /** Real paths: of protected files and folders, and of what a symlink with a protected name leads to. */
  secrets: string[]
  /** Every `.git`, and the repositories of submodules in them. */
  repositories: string[]
}

/** What one folder holds, by name. */
interface Listing extends Findings {
  folders: string[]
  /** Undefined if the folder's time cannot be trusted to show its next change. */
  changedAt: number | undefined
}

/** Looks through a folder for what has to be hidden or guarded. */
export class Survey {
  private readonly root: string
  private readonly isProtected: (path: string) => boolean
  private listings = new Map<string, Listing>()
  private looking: Promise<Findings> | undefined

  constructor(root: string, isProtected: (path: string) => boolean) {
    this.root = root
    this.isProtected = isProtected
  }

  /** Reads every folder afresh. */
  async look(): Promise<Findings> {
    if (statOf(this.root)?.isDirectory()) return this.walk(new Map(), () => true)
    return { secrets: [this.root].filter(this.isProtected).flatMap(secretAt), repositories: [] }
  }

  /** Quick enough for every call: it reads only the folders that have changed, and no node_modules. */
  lookAgain(): Promise<Findings> {
    this.looking ??= this.walk(this.listings, (folder) => !folder.endsWith('/node_modules')).finally(() => {
      this.looking = undefined
    })
    return this.looking
  }

  private async walk(known: Map<string, Listing>, enters: (folder: string) => boolean): Promise<Findings> {
    const listings = new Map<string, Listing>()
    const folders = [this.root]
    for (const folder of folders) {
      if ((listings.size + 1) % FOLDERS_PER_TURN === 0) await nextTurn()
      const changedAt = statOf(folder)?.ctimeMs
      if (changedAt === undefined) continue
      const earlier = known.get(folder)
      const listing = earlier?.changedAt === changedAt ? earlier : this.list(folder, changedAt)
      listings.set(folder, listing)
      for (const inner of listing.folders) if (enters(inner)) folders.push(inner)
    }
    this.listings = listings
    const all = [...listings.values()]
    return {
      secrets: all.flatMap(({ secrets }) => secrets).flatMap(secretAt),
      repositories: all.flatMap(({ repositories }) => repositories),
    }
  }

  private list(folder: string, changedAt: number): Listing {
    const isSettled = Date.now() - changedAt > SETTLED_MS
    const found: Listing = { secrets: [], repositories: [], folders: [], changedAt: isSettled ? changedAt : undefined }
    const entries = entriesOf(folder)
    // One that cannot be listed may hold anything.
    if (!entries) found.secrets.push(folder)
    for (const { path, entry } of entries ?? []) {
      if (path.endsWith('/.git')) found.repositories.push(path)
      if (isHeadOfSubmodule(path)) found.repositories.push(dirname(path))
      if (this.isSecret(path)) found.secrets.push(path)
      else if (entry.isDirectory() && !path.endsWith('/.git/objects')) found.folders.push(path)
    }
    return found
  }

  /** A folder counts only if all in it is protected: one named .env is a virtualenv. */
  private isSecret(path: string): boolean {
    if (!this.isProtected(path)) return false
    return !statOf(realPathOf(path))?.isDirectory() || this.isProtected(join(path, 'any name'))
  }
}

/** What not everyone may read in a system folder, such as /etc/shadow. A sandbox that root starts could read it. */
export function privateSystemFiles(folder: string): string[] {
  return (entriesOf(folder) ?? []).flatMap(({ path, entry }) => {
    const mode = entry.isSymbolicLink() ? undefined : statOf(path)?.mode
    if (mode !== undefined && (mode & OTHERS_MAY_READ) === 0) return path
    return entry.isDirectory() ? privateSystemFiles(path) : []
  })
}

/** Undefined if the folder may not be listed. */
function entriesOf(folder: string): { path: string; entry: Dirent<Buffer> }[] | undefined {
  try {
    const entries = readdirSync(bytesOf(folder), { withFileTypes: true, encoding: 'buffer' })
    return entries.map((entry) => ({ path: join(folder, pathFromBytes(entry.name)), entry }))
  } catch (error) {
    if (codeOf(error) === 'EACCES') return undefined
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return []
    throw error
  }
}

function isHeadOfSubmodule(path: string): boolean {
  return path.endsWith('/HEAD') && path.includes('/.git/modules/') && !/\/(logs|refs|worktrees)\//.test(path)
}

/** What there is to hide for a protected name. */
function secretAt(path: string): string[] {
  const real = realPathOf(path)
  const stats = statOf(real)
  return stats?.isDirectory() || (stats?.isFile() && !holdsOnlyCertificates(real, stats.size)) ? [real] : []
}

/** A .pem file may be a private key, but is as often a list of authorities that TLS cannot do without. */
function holdsOnlyCertificates(path: string, size: number): boolean {
  try {
    if (!path.endsWith('.pem') || size > MAX_CERTIFICATES_BYTES) return false
    const blocks = readFileSync(bytesOf(path), 'latin1').match(/-----BEGIN [^-]*/g)
    return blocks?.every((block) => block.endsWith('BEGIN CERTIFICATE')) ?? false
  } catch {
    return false
  }
}
