import { randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { codeOf } from '@tackle/plumbing'
import { type Attributes, copyAcl } from './attributes.ts'

/** A write whose slow and fallible part is done, and that has not touched its file yet. */
export interface Staged {
  commit(): void
  /** Removes what is left over, whether or not it was committed. */
  cleanUp(): void
}

const TEMPORARY_NAME = /^\.tackle-[0-9a-f]{12}\.tmp$/
const PERMISSION_BITS = 0o7777
/** A folder that takes no new file, an owner or mode that cannot be given, or a file that is itself a mount point. */
const CANNOT_REPLACE = new Set(['EACCES', 'EPERM', 'EROFS', 'EBUSY', 'EXDEV', 'EINVAL', 'ENOTSUP', 'ENOSYS'])

/** Readies `bytes` for a real path, or its removal. The file keeps its own attributes, unless it is to be `like` another. */
export function stage(real: string, bytes: Buffer | undefined, like?: Attributes): Staged {
  if (!bytes) return { commit: () => fs.unlinkSync(real), cleanUp() {} }
  const current = fs.lstatSync(real, { throwIfNoEntry: false })
  if (!current) return stageNew(real, bytes, like)
  const { mode, uid, gid, nlink } = current
  return stageReplacement(real, bytes, like ?? { mode, uid, gid, real }, nlink > 1)
}

/** Stages and commits one write. */
export function put(real: string, bytes: Buffer | undefined, like?: Attributes): void {
  const staged = stage(real, bytes, like)
  try {
    staged.commit()
  } finally {
    staged.cleanUp()
  }
}

/** The folders that a new file at this path would need, the deepest first. */
export function missingFolders(real: string): string[] {
  const folder = dirname(real)
  return folder === real || fs.existsSync(folder) ? [] : [folder, ...missingFolders(folder)]
}

export function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders) {
    try {
      fs.rmdirSync(folder)
    } catch {
      // Something else is in it now, or it is gone already.
    }
  }
}

/** Removes the temporary files that a kill left in a folder. Call it only under the write lock. */
export function removeLeftovers(folder: string): void {
  try {
    for (const name of fs.readdirSync(folder)) if (TEMPORARY_NAME.test(name)) fs.rmSync(join(folder, name))
  } catch {
    // The folder is gone or closed, and restoring its files says so.
  }
}

function stageNew(real: string, bytes: Buffer, like: Attributes | undefined): Staged {
  fs.mkdirSync(dirname(real), { recursive: true })
  const temporary = writeBeside(real, bytes, like)
  return {
    commit() {
      try {
        // Unlike a rename, a link fails if somebody has made the file meanwhile.
        fs.linkSync(temporary, real)
      } catch (error) {
        if (codeOf(error) === 'EEXIST') throw error
        fs.renameSync(temporary, real)
      }
    },
    cleanUp: () => fs.rmSync(temporary, { force: true }),
  }
}

function stageReplacement(real: string, bytes: Buffer, like: Attributes, hasLinks: boolean): Staged {
  // A rename would get round the file's own permissions.
  fs.accessSync(real, fs.constants.W_OK)
  const inPlace: Staged = { commit: () => writeInPlace(real, bytes, like), cleanUp() {} }
  if (hasLinks) return inPlace
  return orElse(
    () => {
      const temporary = writeBeside(real, bytes, like)
      const cleanUp = () => fs.rmSync(temporary, { force: true })
      const { uid, gid } = fs.statSync(temporary)
      if (uid !== like.uid || gid !== like.gid) return { ...inPlace, cleanUp }
      return { commit: () => orElse(() => fs.renameSync(temporary, real), inPlace.commit), cleanUp }
    },
    () => inPlace,
  )
}

function orElse<T>(replace: () => T, otherwise: () => T): T {
  try {
    return replace()
  } catch (error) {
    if (!CANNOT_REPLACE.has(codeOf(error) ?? '')) throw error
    return otherwise()
  }
}

function ifAllowed(work: () => void): void {
  orElse(work, () => {})
}

function writeBeside(real: string, bytes: Buffer, like: Attributes | undefined): string {
  const temporary = join(dirname(real), `.tackle-${randomBytes(6).toString('hex')}.tmp`)
  const descriptor = fs.openSync(temporary, 'wx', like ? 0o600 : 0o666)
  try {
    if (like) {
      ifAllowed(() => fs.fchownSync(descriptor, like.uid, like.gid))
      copyAcl(like, descriptor)
    }
    fs.writeFileSync(descriptor, bytes)
    // The mode comes last, since a new owner or a write clears the set-user-id bit.
    if (like) fs.fchmodSync(descriptor, like.mode & PERMISSION_BITS)
    return temporary
  } catch (error) {
    fs.rmSync(temporary, { force: true })
    throw error
  } finally {
    fs.closeSync(descriptor)
  }
}

/** Keeps the inode. The file grows before any old byte is touched, so a full disk stops it while it is still whole. */
function writeInPlace(real: string, bytes: Buffer, { mode }: Attributes): void {
  const descriptor = fs.openSync(real, fs.constants.O_RDWR | fs.constants.O_NOFOLLOW)
  const writeRange = (source: Buffer, start: number, end: number) => {
    for (let at = start; at < end; ) at += fs.writeSync(descriptor, source, at, end - at, at)
  }
  try {
    const old = fs.readFileSync(descriptor)
    const shared = Math.min(old.length, bytes.length)
    try {
      writeRange(bytes, shared, bytes.length)
      writeRange(bytes, 0, shared)
      fs.ftruncateSync(descriptor, bytes.length)
    } catch (error) {
      fs.ftruncateSync(descriptor, old.length)
      writeRange(old, 0, shared)
      throw error
    }
    ifAllowed(() => fs.fchmodSync(descriptor, mode & PERMISSION_BITS))
  } finally {
    fs.closeSync(descriptor)
  }
}
