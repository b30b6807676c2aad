import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expandTilde, makePrivateFolder } from '../home.ts'
import type { Row } from './row.ts'
import type { PresetPlaces } from './search.ts'

export interface OutsidePlugin {
  module: unknown
  /** The plugin's file and the local files that it imports. */
  files: string[]
}

/** Imports a plugin afresh, in TypeScript or JavaScript, from anywhere. Undefined when there is none of that name. */
export async function importOutside(row: Row, { home, catalog }: PresetPlaces): Promise<OutsidePlugin | undefined> {
  const [{ createJiti }, virtualModules] = await Promise.all([import('jiti'), catalog.loadSharedModules()])
  // The default cache is in the shared temp folder, where another user could plant code.
  const fsCache = makePrivateFolder(join(home, 'cache', 'plugins'))
  const jiti = createJiti(row.file, { virtualModules, fsCache, moduleCache: false })
  const url = jiti.esmResolve(expandTilde(row.name), { try: true })
  if (!url) return undefined

  const filename = fileURLToPath(url)
  const cache = {}
  const module = await jiti.evalModule(readFileSync(filename, 'utf8'), {
    filename,
    cache,
    async: true,
    forceTranspile: true,
  })
  return { module, files: Object.keys(cache).filter((file) => file === filename || !file.includes('node_modules')) }
}
