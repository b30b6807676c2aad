// What each package's tests depend on. Turbo cannot tell, since tests import packages that they do not declare.

import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, dirname, join, sep } from 'node:path'

export const STAMP = '.inputs'

const GENERATED = new Set(['node_modules', '.turbo', STAMP])
const SHARED = ['turbo.json', 'package.json', 'pnpm-lock.yaml', 'tsconfig.base.json', 'presets', 'scripts']
const DOCUMENTS = ['README.md', 'docs', 'evals']
const IMPORT = /\b(?:from |import\()'(@tackle\/[\w-]+|\.\.?\/[^']+)/g
/** It lists every plugin, so to follow it would rerun nearly everything after any change. */
const CATALOG = join('packages', 'catalog')

/** The files and folders, relative to the root, whose change reruns a package's tests. `.` is the root. */
export function inputsOf(folder: string): string[] {
  const tests = new Set(filesIn(join(folder, 'test')))
  const packages = new Set<string>()
  if (folder !== '.') addWithDependencies(packages, folder)
  const documents = new Set<string>()
  for (const file of tests) {
    const text = readFileSync(file, 'utf8')
    for (const name of DOCUMENTS) if (text.includes(name)) documents.add(name)
    for (const path of importsOf(file, text)) {
      const [top, name = '', part] = path.split(sep)
      if (top !== 'packages' || !existsSync(path)) continue
      if (part === 'test') tests.add(path)
      else addWithDependencies(packages, join(top, name))
    }
  }
  return [...SHARED, ...documents, ...tests, ...[...packages].flatMap(sourcesOf)]
}

function importsOf(file: string, text: string): string[] {
  return [...text.matchAll(IMPORT)].map(([, name = '']) =>
    name.startsWith('.') ? join(dirname(file), name) : folderOf(name),
  )
}

function addWithDependencies(packages: Set<string>, folder: string): void {
  if (packages.has(folder)) return
  packages.add(folder)
  if (folder === CATALOG) return
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  for (const name of Object.keys({ ...dependencies, ...devDependencies })) {
    if (name.startsWith('@tackle/')) addWithDependencies(packages, folderOf(name))
  }
}

function folderOf(packageName: string): string {
  return join('packages', basename(packageName))
}

function sourcesOf(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => (name === 'test' || GENERATED.has(name) ? [] : join(folder, name)))
}

function filesIn(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats ? [path] : []
  return readdirSync(path).flatMap((name) => (GENERATED.has(name) ? [] : filesIn(join(path, name))))
}

const hashes = new Map<string, string>()

/** Changes with any of the inputs. */
export function stampOf(folder: string): string {
  const stamp = createHash('sha256').update(`${process.version} ${process.platform} ${process.env.CI}`)
  for (const path of inputsOf(folder).sort()) {
    if (!hashes.has(path)) hashes.set(path, hashOf(path))
    stamp.update(`${path} ${hashes.get(path)}`)
  }
  return stamp.digest('hex')
}

function hashOf(path: string): string {
  const hash = createHash('sha256')
  for (const file of filesIn(path).sort()) hash.update(`${file}\0`).update(readFileSync(file))
  return hash.digest('hex')
}
