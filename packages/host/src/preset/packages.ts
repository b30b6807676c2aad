import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** The package that a specifier is in: `@me/tool` for `@me/tool/preset.yml`. Undefined for a path. */
export function packageNameOf(specifier: string): string | undefined {
  return /^(?:@[\w-][\w.-]*\/)?[\w-][\w.-]*(?=\/|$)/.exec(specifier)?.[0]
}

/** Where `tackle add` installs a package. Each has a folder of its own, so that adding one cannot break another. */
export function installFolder(home: string, packageName: string): string {
  return join(home, 'plugins', packageName.replace('/', '+'))
}

/** A package's folder: in a node_modules at or above the file `from`, else among those that were added. */
export function findPackage(packageName: string, home: string, from?: string): string | undefined {
  const parents = [...(from ? foldersAbove(from) : []), installFolder(home, packageName)]
  return parents.map((folder) => join(folder, 'node_modules', packageName)).find(existsSync)
}

/** The folder of the package.json that governs a file. */
export function packageRootOf(file: string): string | undefined {
  return foldersAbove(file).find((folder) => existsSync(join(folder, 'package.json')))
}

function foldersAbove(path: string): string[] {
  const parent = dirname(path)
  return parent === path ? [] : [parent, ...foldersAbove(parent)]
}
