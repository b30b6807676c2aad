import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { productRoot } from '@tackle/catalog'

const BLOCK_BYTES = 512

/** The space on disk of what the package ships and of its dependencies. It needs no registry. */
export function installedMegabytes(): number {
  const shipped: string[] = manifestOf(productRoot).files.filter((name: string) => !name.startsWith('!'))
  const folders = new Set([productRoot])
  for (const folder of folders) {
    const { dependencies, optionalDependencies } = manifestOf(folder)
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const found = findPackage(name, folder)
      if (found) folders.add(found)
    }
  }
  const [, ...dependencies] = folders
  const paths = [...shipped.map((name) => join(productRoot, name)), ...dependencies]
  return paths.reduce((sum, path) => sum + bytesOf(path), 0) / 1e6
}

function manifestOf(folder: string) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
}

function findPackage(name: string, from: string): string | undefined {
  const folder = join(from, 'node_modules', name)
  if (existsSync(folder)) return realpathSync(folder)
  return dirname(from) === from ? undefined : findPackage(name, dirname(from))
}

/** A checkout has a code cache for each part and each Node that it has run. A package has one, for the start. */
function isShipped(name: string): boolean {
  if (name.endsWith('.js.cache')) return false
  return name !== 'node_modules' && (!name.endsWith('.cache') || name.includes(process.versions.v8))
}

function bytesOf(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false })
  const names = stats?.isDirectory() ? readdirSync(path).filter(isShipped) : []
  return names.reduce((sum, name) => sum + bytesOf(join(path, name)), (stats?.blocks ?? 0) * BLOCK_BYTES)
}
