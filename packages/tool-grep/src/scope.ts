import { existsSync } from 'node:fs'
import { sep } from 'node:path'
import type { Session } from '@tackle/host'
import type { FileTree, FoundFile, Workspace } from '@tackle/workspace'
import type { Engine } from './engines/engine.ts'
import { namesOfType } from './file-types.ts'
import type { Arguments } from './schema.ts'

/** A tree with more files than this is not walked to its end just to name the protected ones. */
const SURVEY_FILES = 300
/** The end of a glob, where ripgrep reads it as we do. */
const ENDS_IN_EXTENSION = /^(?!!)(?:.*\/)?(\*\.(?:\w+|\{\w+(?:,\w+)+\}))$/

export interface Scope {
  /** In order. Files that the engine has ruled out may be missing. */
  files: AsyncIterable<FoundFile>
  /** The protected files that were left out, or undefined if the tree is too large to tell. */
  protectedFiles: string[] | undefined
}

/** Decides which files of a folder are searched. */
export async function scopeOf(tree: FileTree, args: Arguments, engine: Engine, session: Session): Promise<Scope> {
  const { workspace } = tree
  const typeNames = args.type ? namesOfType(args.type) : undefined
  const globs = [args.glob, typeNames && `@(${typeNames.join('|')})`].flatMap((glob) => glob || [])
  const filters = await Promise.all(globs.map((glob) => tree.filter(glob)))
  const isWanted = (file: FoundFile) => filters.every((filter) => filter(file))

  const names = typeNames ?? ENDS_IN_EXTENSION.exec(args.glob ?? '')?.slice(1) ?? []
  const narrowing = engine.narrow(tree, { encodings: workspace.legacyEncodings, names })
  const [candidates, protectedFiles] = await Promise.all([narrowing, surveyProtected(tree, isWanted)])
  const listed =
    candidates && tree.rules.areUtf8 ? tree.pick([...candidates, ...overridden(tree, workspace, session)]) : tree.walk()

  async function* files() {
    for await (const file of listed) if (isWanted(file) && !workspace.isProtected(file.real)) yield file
  }
  return { files: files(), protectedFiles }
}

/** Goes by names alone: to mention only the files that match would give away their content, a guess at a time. */
async function surveyProtected(tree: FileTree, isWanted: (file: FoundFile) => boolean): Promise<string[] | undefined> {
  const found: string[] = []
  let seen = 0
  for await (const file of tree.walk()) {
    if (++seen > SURVEY_FILES) return undefined
    if (tree.workspace.isProtected(file.real) && isWanted(file)) found.push(file.shown)
  }
  return found
}

/** The files with an encoding of their own, which cannot be ruled out by their bytes. */
function overridden(tree: FileTree, workspace: Workspace, session: Session): string[] {
  const prefix = tree.folder.real.endsWith(sep) ? tree.folder.real : tree.folder.real + sep
  return [...workspace.encodingOverrides(session).keys()]
    .filter((real) => real.startsWith(prefix) && existsSync(real))
    .map((real) => real.slice(prefix.length).replaceAll(sep, '/'))
}
