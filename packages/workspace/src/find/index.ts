import { type Session, ToolError } from '@tackle/host'
import type { Workspace } from '../service.ts'
import { FileTree } from './tree.ts'

export type { FileTree, FoundFile } from './tree.ts'

export interface FindOptions {
  session?: Session | undefined
  /** Also find what .gitignore files list. */
  includeIgnored?: boolean | undefined
  signal?: AbortSignal | undefined
}

/** The files under a folder, by the ignore rules that every search shares. Nothing is listed until it is asked for. */
export function findFiles(workspace: Workspace, path: string, options: FindOptions = {}): FileTree {
  const { stats, ...folder } = workspace.stat(path, options.session)
  if (!stats.isDirectory()) {
    throw new ToolError('failed', `${folder.shown} is not a folder. Give a folder to search in.`)
  }
  return new FileTree(workspace, folder, options)
}
