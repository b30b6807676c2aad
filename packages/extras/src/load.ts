import { createRequire } from 'node:module'
import { pathToFileURL } from 'node:url'
import { resolve } from 'import-meta-resolve'
import { importerOf } from './locate.ts'
import type { ExtraName } from './table.ts'

/** The file URL of a module of the extra, for a worker to `import()`. */
export function resolveExtra(name: ExtraName, specifier: string, home: string): string {
  return resolve(specifier, pathToFileURL(importerOf(name, home)).href)
}

/** Imports a module of the extra, in any thread. `Module` is its type. */
export async function importExtra<Module>(name: ExtraName, specifier: string, home: string): Promise<Module> {
  const importer = importerOf(name, home)
  return createRequire(importer)(importer)(resolveExtra(name, specifier, home))
}
