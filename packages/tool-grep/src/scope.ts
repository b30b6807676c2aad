import { existsSync } from 'node:fs'
import { sep } from 'node:path'
import type { FileTree, FoundFile } from '@tackle/workspace'
import type { Engine } from './engines/engine.ts'
import { namesOfType } from './file-types.ts'
import type { Arguments } from './schema.ts'

/** A tree with more files than this is not walked to its end just to name the protected ones. */
const SURVEY_FILES = 100
/** The end of a glob, where ripgrep reads it as we do. */
const ENDS_IN_EXTENSION = /^(?!!)(?:.*\/)?(\*\.(?:\w+|\{\w+(?:,\w+)+\}))$/

export interface Scope {
  /** In order. Files that the engine has ruled out may be missing. */
  files: AsyncIterable<FoundFile>
  /** The protected files that were left out, or undefined if the tree is too large to tell. */
  protectedFiles: string[] | undefined
}

/** Decides which files of a folder are searched. The `overridden` ones cannot be ruled out by their bytes. */
export async function scopeOf(
  tree: FileTree,
  args: Arguments,
  engine: Engine,
  overridden: Iterable<string>,
): Promise<Scope> {
  const { workspace } = tree
  // Taken once: each look-up of a service's method makes a proxy.
  const isProtected = workspace.isProtected.bind(workspace)
  const typeNames = args.type ? namesOfType(args.type) : undefined
  const globs = [args.glob, typeNames && `@(${typeNames.join('|')})`].flatMap((glob) => glob || [])
  const filters = await Promise.all(globs.map((glob) => tree.filter(glob)))
  const isWanted = (file: FoundFile) => filters.every((filter) => filter(file))

  const names = typeNames ?? ENDS_IN_EXTENSION.exec(args.glob ?? '')?.slice(1) ?? []
  const narrowing = engine.narrow(tree, { encodings: workspace.legacyEncodings, names })
  // By names alone: to mention only the files that match would give away their content, a guess at a time.
  const survey = namesIfFew(tree, (file) => isProtected(file.real) && isWanted(file))
  const [candidates, protectedFiles] = await Promise.all([narrowing, survey])
  const listed =
    candidates && tree.rules.areUtf8 ? tree.pick([...candidates, ...within(tree, overridden)]) : tree.walk()

  async function* files() {
    for await (const file of listed) if (isWanted(file) && !isProtected(file.real)) yield file
  }
  return { files: files(), protectedFiles }
}

/** The files that pass a test, or undefined if the tree is large. */
async function namesIfFew(tree: FileTree, test: (file: FoundFile) => boolean): Promise<string[] | undefined> {
  const found: string[] = []
  let seen = 0
  for await (const file of tree.walk()) {
    if (++seen > SURVEY_FILES) return undefined
    if (test(file)) found.push(file.shown)
  }
  return found
}

/** The way to each of the real paths that is in the tree and still exists. */
function within(tree: FileTree, paths: Iterable<string>): string[] {
  const prefix = tree.folder.real.endsWith(sep) ? tree.folder.real : tree.folder.real + sep
  return [...paths]
    .filter((real) => real.startsWith(prefix) && existsSync(real))
    .map((real) => real.slice(prefix.length).replaceAll(sep, '/'))
}
