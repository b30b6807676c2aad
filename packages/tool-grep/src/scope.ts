import { existsSync } from 'node:fs'
import { sep } from 'node:path'
import type { FileTree, FoundFile, SearchRules } from '@tackle/workspace'
import type { Engine } from './engines/engine.ts'
import { namesOfType } from './file-types.ts'
import type { Arguments } from './schema.ts'

/** How many names at the top of a tree are looked at to name the protected files. A whole walk would double the time. */
const SURVEY_NAMES = 200
/** The end of a glob, where ripgrep reads it as we do. */
const ENDS_IN_EXTENSION = /^(?!!)(?:.*\/)?(\*\.(?:\w+|\{\w+(?:,\w+)+\}))$/

export interface Scope {
  /** In order. Files that the engine has ruled out may be missing. */
  files: AsyncIterable<FoundFile>
  /** Of the protected files that are left out, those near the top. */
  protectedFiles: string[]
}

/** Decides which files of a folder are searched. Those with an override cannot be ruled out by their bytes. */
export async function scopeOf(
  tree: FileTree,
  args: Arguments,
  engine: Engine,
  { isProtected, legacyEncodings, overrides }: SearchRules,
): Promise<Scope> {
  const typeNames = args.type ? namesOfType(args.type) : undefined
  const globs = [args.glob, typeNames && `@(${typeNames.join('|')})`].flatMap((glob) => glob || [])
  const filters = await Promise.all(globs.map((glob) => tree.filter(glob)))
  const isWanted = (file: FoundFile) => filters.every((filter) => filter(file))

  const names = typeNames ?? ENDS_IN_EXTENSION.exec(args.glob ?? '')?.slice(1) ?? []
  const narrowing = engine.narrow(tree, { encodings: legacyEncodings, names })
  // By names alone: to mention only the files that match would give away their content, a guess at a time.
  const protectedFiles = tree.nearTop(SURVEY_NAMES, (file) => isProtected(file.real) && isWanted(file))
  const candidates = await narrowing
  const listed =
    candidates && tree.rules.areUtf8 ? tree.pick([...candidates, ...within(tree, overrides.keys())]) : tree.walk()

  async function* files() {
    for await (const file of listed) if (isWanted(file) && !isProtected(file.real)) yield file
  }
  return { files: files(), protectedFiles: protectedFiles.map(({ shown }) => shown) }
}

/** The way to each of the real paths that is in the tree and still exists. */
function within(tree: FileTree, paths: Iterable<string>): string[] {
  const prefix = tree.folder.real.endsWith(sep) ? tree.folder.real : tree.folder.real + sep
  return [...paths]
    .filter((real) => real.startsWith(prefix) && existsSync(real))
    .map((real) => real.slice(prefix.length).replaceAll(sep, '/'))
}
