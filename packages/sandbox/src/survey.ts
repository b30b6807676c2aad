import { type Dirent, lstatSync, readdirSync, readFileSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'

const MAX_CERTIFICATES_BYTES = 2 * 1024 * 1024
const OTHERS_MAY_READ = 0o004

export interface Survey {
  secrets: string[]
  /** Every `.git`, and the repositories of submodules in them. */
  repositories: string[]
}

/** Looks through a folder for what has to be hidden or guarded. Symlinks are judged by what they point at. */
export async function survey(root: string, isProtected: (path: string) => boolean): Promise<Survey> {
  const found: Survey = { secrets: [], repositories: [] }
  const isSecret = (path: string) => isProtected(path) && !holdsOnlyCertificates(path)
  if (lstatSync(root).isFile()) return isSecret(root) ? { ...found, secrets: [root] } : found

  await walk(root, found.secrets, (path, entry) => {
    if (entry.name === '.git') found.repositories.push(path)
    if (entry.name === 'HEAD' && /\/\.git\/modules\//.test(path) && !/\/(logs|refs|worktrees)\//.test(path)) {
      found.repositories.push(join(path, '..'))
    }
    // A folder named .env is a virtualenv.
    if (entry.isFile() && isSecret(path)) found.secrets.push(path)
    return !path.endsWith('/.git/objects')
  })
  return found
}

/** The secrets in a folder itself, without those in its subfolders. */
export function secretsIn(folder: string, isProtected: (path: string) => boolean): string[] {
  try {
    const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile())
    return files
      .map(({ name }) => join(folder, name))
      .filter((path) => isProtected(path) && !holdsOnlyCertificates(path))
  } catch {
    return []
  }
}

/** What not everyone may read in a system folder, such as /etc/shadow. A sandbox that root starts could read it. */
export async function privateSystemFiles(root: string): Promise<string[]> {
  const found: string[] = []
  await walk(root, found, (path, entry) => {
    const mode = entry.isSymbolicLink() ? undefined : lstatSync(path, { throwIfNoEntry: false })?.mode
    const isPublic = mode === undefined || (mode & OTHERS_MAY_READ) !== 0
    if (!isPublic) found.push(path)
    return isPublic
  })
  return found
}

/** `visit` says whether to enter a folder. One that cannot be listed may hold anything, so it joins `unlisted`. */
async function walk(
  folder: string,
  unlisted: string[],
  visit: (path: string, entry: Dirent) => boolean,
): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EACCES') unlisted.push(folder)
    else if (error.code !== 'ENOENT') throw error
    return []
  })
  const folders = entries.filter((entry) => visit(join(folder, entry.name), entry) && entry.isDirectory())
  await Promise.all(folders.map(({ name }) => walk(join(folder, name), unlisted, visit)))
}

/** A .pem file may be a private key, but is as often a list of authorities that TLS cannot do without. */
function holdsOnlyCertificates(path: string): boolean {
  try {
    if (!path.endsWith('.pem') || lstatSync(path).size > MAX_CERTIFICATES_BYTES) return false
    const blocks = readFileSync(path, 'latin1').match(/-----BEGIN [^-]*/g)
    return blocks?.every((block) => block.endsWith('BEGIN CERTIFICATE')) ?? false
  } catch {
    return false
  }
}
