import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Catalog } from '@tackle/host/internal'
import { plugins } from './plugins.ts'
import { RESERVED_NAMES } from './reserved-names.ts'

/** The root package: the checkout, or the folder that tackle is installed in. */
export const productRoot = findRoot(dirname(fileURLToPath(import.meta.url)))

// Not a literal, so that the bundler leaves it: a bundled copy of all of zod would be loaded by every run.
const ZOD: string = 'zod'

export const catalog: Catalog = {
  plugins,
  presetsFolder: join(productRoot, 'presets'),
  defaultPreset: 'standard',
  providerPresets: { local: 'small' },
  reservedNames: RESERVED_NAMES,
  projectFiles: ['.mcp.json'],
  libraries: {
    '@tackle/config': () => import('@tackle/config'),
    '@tackle/http': () => import('@tackle/http'),
    '@tackle/plumbing': () => import('@tackle/plumbing'),
    '@tackle/subprocess': () => import('@tackle/subprocess'),
    '@tackle/text': () => import('@tackle/text'),
  },
  async loadSharedModules() {
    const [host, cordis, zod] = await Promise.all([import('@tackle/host'), import('cordis'), import(ZOD)])
    return { '@tackle/host': host, cordis, zod, 'zod/v4': zod }
  },
}

function findRoot(folder: string): string {
  if (existsSync(join(folder, 'presets', 'base.yml'))) return folder
  if (dirname(folder) === folder) throw new Error('The built-in presets are missing. Install tackle again.')
  return findRoot(dirname(folder))
}
