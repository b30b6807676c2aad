import { join } from 'node:path'
import { expandTilde } from '@tackle/plumbing'
import { importsBelow, Loader } from './loader.ts'
import { installFolder, packageNameOf } from './packages.ts'
import type { Row } from './row.ts'
import type { PresetPlaces } from './search.ts'

/** A plugin that is not built in, in TypeScript or JavaScript, from anywhere. It has been read, and has not run. */
export interface OutsidePlugin {
  entry: string
  /** The files of the preset's outside plugins so far, with the local files that they import. */
  files(): string[]
  /** Every name that its own files import. */
  imports: Set<string>
  /** Runs it, and gives its exports. */
  run(): Promise<unknown>
}

/** One for each load of a preset, so that its plugins share a file that both import, and a reload shares nothing. */
const loaders = new WeakMap<PresetPlaces, Loader>()

/** Looks beside the row's preset, then among the packages that were added. Undefined when it is in neither place. */
export async function readOutside(
  row: Pick<Row, 'name' | 'file'>,
  places: PresetPlaces,
): Promise<OutsidePlugin | undefined> {
  const [{ createJiti }, supplied] = await Promise.all([import('jiti'), places.catalog.loadSharedModules()])
  const loader = loaders.get(places) ?? new Loader(places, createJiti, supplied)
  loaders.set(places, loader)

  const packageName = packageNameOf(row.name)
  const added = packageName && join(installFolder(places.home, packageName), 'package.json')
  const entry = loader.locate(expandTilde(row.name), row.file) ?? (added && loader.locate(row.name, added))
  if (!entry) return undefined
  const file = loader.read(entry)
  return { entry, files: () => [...loader.files.keys()], imports: importsBelow(file), run: () => loader.run(file) }
}
