import { type Dirent, opendirSync } from 'node:fs'
import { join } from 'node:path'
import type { Workspace } from '@tackle/workspace'

/** A huge folder must not hold up the first request. */
const MAX_READ = 1000
const MAX_NAME_LENGTH = 60

/** The names at the top of the working folder, folders first, without hidden and protected ones. */
export function describeFolder(workspace: Pick<Workspace, 'root' | 'isProtected'>, max: number): string | undefined {
  const entries = entriesOf(workspace.root)
  if (!entries) return undefined
  if (entries.length === 0) return 'The working folder is empty.'
  const listed = entries
    .filter(({ name }) => !name.startsWith('.') && !workspace.isProtected(join(workspace.root, name)))
    .sort((a, b) => Number(b.isDirectory()) - Number(a.isDirectory()) || (a.name < b.name ? -1 : 1))
  if (listed.length === 0) return undefined
  const names = listed.slice(0, max).map((entry) => asData(entry.name + (entry.isDirectory() ? '/' : '')))
  const rest = listed.length - names.length
  const more = rest > 0 ? `, and ${entries.length === MAX_READ ? 'at least ' : ''}${rest} more` : ''
  return `The working folder has: ${names.join(', ')}${more}`
}

/** Anyone may have chosen a name, and it must not pass for the harness's own words or end the notice. */
export function asData(name: string): string {
  const cut = name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH).toWellFormed()}…` : name
  return /[\s,"<\p{C}]/u.test(cut) ? JSON.stringify(cut).replaceAll('<', '\\u003c') : cut
}

function entriesOf(folder: string): Dirent[] | undefined {
  try {
    const directory = opendirSync(folder)
    const entries: Dirent[] = []
    for (let entry = directory.readSync(); entry && entries.length < MAX_READ; entry = directory.readSync()) {
      entries.push(entry)
    }
    directory.closeSync()
    return entries
  } catch {
    // A tool will give the reason, if the model needs the folder.
    return undefined
  }
}
