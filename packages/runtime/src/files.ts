// The files that a chat may name to its user: those that its agent's workspace would let it read.

import type { Agent } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import type { FileTree, Workspace } from '@tackle/workspace'
import { Refusal } from './refusal.ts'

export interface PathChoice {
  /** It ends with a slash if it is a folder. */
  path: string
  isFolder: boolean
}

export interface LocatedFile {
  real: string
  shown: string
  size: number
}

const MAX_CHOICES = 50
/** How many names are looked at for a match in the subfolders, so that a key press stays quick in a huge tree. */
const MAX_SEARCHED_NAMES = 5000

export function findWorkspace(agent: Agent): Workspace | undefined {
  return agent.mount.ctx.get('workspace')
}

export function requireWorkspace(agent: Agent): Workspace {
  const workspace = findWorkspace(agent)
  if (!workspace) throw new Refusal('conflict', 'This preset has no row for @tackle/workspace, so it has no files.')
  return workspace
}

/** The names in the prefix's folder that have its last part, those that start with it first; then those further down. */
export async function completePath(agent: Agent, prefix: string): Promise<PathChoice[]> {
  const workspace = findWorkspace(agent)
  const folder = prefix.slice(0, Math.max(prefix.lastIndexOf('/'), prefix.lastIndexOf('\\')) + 1)
  const wanted = prefix.slice(folder.length).toLowerCase()
  // A folder that is missing, or out of bounds, has nothing to offer.
  const tree = await workspace?.findFiles(folder || '.').catch(() => undefined)
  if (!tree) return []
  const choices: PathChoice[] = []
  for (const relative of new Set(matchesIn(tree, wanted))) {
    if (choices.length === MAX_CHOICES) break
    const path = folder + relative
    if (isOpen(agent, path)) choices.push({ path, isFolder: path.endsWith('/') })
  }
  return choices
}

/** A regular file that may be handed to the user. */
export function locateFile(agent: Agent, path: string): LocatedFile {
  const workspace = requireWorkspace(agent)
  try {
    const { real, shown, stats } = workspace.stat(path, agent.session)
    if (!isOpen(agent, path)) throw new Error(`${shown} is protected, since it may hold secrets.`)
    if (!stats.isFile()) throw new Error(`${shown} is not a regular file.`)
    return { real, shown, size: stats.size }
  } catch (error) {
    throw new Refusal('not_found', messageOf(error))
  }
}

function matchesIn(tree: FileTree, wanted: string): string[] {
  const fits = (name: string) => name.toLowerCase().includes(wanted)
  const rank = (name: string) => (name.toLowerCase().startsWith(wanted) ? 0 : 1)
  const here = tree
    .list('')
    .filter((entry) => fits(entry.name) && !tree.rules.ignores(entry.name, entry.isDirectory()))
    .map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b))
  const below = wanted === '' ? [] : tree.nearTop(MAX_SEARCHED_NAMES, ({ relative }) => fits(relative))
  return [...here, ...below.map(({ relative }) => relative)]
}

function isOpen(agent: Agent, path: string): boolean {
  const workspace = requireWorkspace(agent)
  try {
    workspace.resolve(path, 'read', agent.session)
    return !workspace.namesOf(path).some((name) => workspace.isProtected(name))
  } catch {
    return false
  }
}
