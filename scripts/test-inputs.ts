// What each package's tests depend on. Turbo cannot tell, since tests import packages that they do not declare, load
// plugins through presets, and start the built command.

import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

export const STAMP = '.inputs'

const GENERATED = new Set(['node_modules', '.turbo', STAMP])
const SHARED = ['package.json', 'pnpm-lock.yaml', 'tsconfig.base.json', 'presets', 'scripts']
const PACKAGE_NAME = /@tackle\/([\w-]+)|\.\.\/\.\.\/(?:packages\/)?([\w-]+)\//g
const BUILT_PRODUCT = /\.\.\/dist\b|dist\/index|tackle\.cjs|bin\.tackle|productRoot|TACKLE_BIN/
/** Through these, code may load a preset that it does not name. */
const ANY_PRESET = /@tackle\/(catalog|runtime)/
const CATALOG = join('packages', 'catalog')
const DOCUMENTS = ['README.md', 'docs', 'evals']

/** The files and folders, relative to the root, that can change the outcome of a package's tests. `.` is the root. */
export function inputsOf(folder: string): string[] {
  const all = readdirSync('packages').map((name) => join('packages', name))
  if (folder === '.') return [...SHARED, ...DOCUMENTS, '.ci', 'test', 'turbo.json', ...all]
  const tests = testFoldersOf(folder)
  const text = tests.map(textIn).join('\n')
  const isWhole = BUILT_PRODUCT.test(text) || ANY_PRESET.test(text + read(folder, 'package.json'))
  const packages = isWhole ? all : withDependencies([folder, ...packagesIn(text)], pluginsOfPresetsIn(text))
  const documents = DOCUMENTS.filter((name) => text.includes(name))
  return [...SHARED, ...documents, ...tests, ...packages.flatMap(sourcesOf)]
}

/** A package's tests, and those of others from which they import helpers. */
function testFoldersOf(folder: string): string[] {
  const folders = new Set([join(folder, 'test')])
  for (const known of folders) {
    for (const [, name = ''] of textIn(known).matchAll(/\.\.\/([\w-]+)\/test\//g))
      folders.add(join('packages', name, 'test'))
  }
  return [...folders]
}

/** The plugins of testkit's own preset, of those that the text names, and of those that they extend. */
function pluginsOfPresetsIn(text: string): string[] {
  const presets = readdirSync('presets').map((file) => file.replace(/\.yml$/, ''))
  const named = (source: string) => presets.filter((name) => new RegExp(`(['"\`/[]|[:,] )${name}\\b`).test(source))
  const found = new Set(['base', ...named(text)])
  for (const name of found) for (const parent of named(read('presets', `${name}.yml`))) found.add(parent)
  return [...found].flatMap((name) => packagesIn(read('presets', `${name}.yml`)))
}

/** The catalog depends on every plugin, but loads only those that a preset has. */
function withDependencies(folders: string[], plugins: string[]): string[] {
  const found = new Set(folders)
  for (const folder of found) {
    for (const dependency of folder === CATALOG ? plugins : packagesIn(read(folder, 'package.json')))
      found.add(dependency)
  }
  return [...found]
}

function read(folder: string, name: string): string {
  return readFileSync(join(folder, name), 'utf8')
}

function packagesIn(text: string): string[] {
  const folders = [...text.matchAll(PACKAGE_NAME)].map(([, name, sibling]) => join('packages', name ?? sibling ?? ''))
  return folders.filter((folder) => existsSync(join(folder, 'package.json')))
}

function sourcesOf(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => (name === 'test' || GENERATED.has(name) ? [] : join(folder, name)))
}

function filesIn(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats ? [path] : []
  return readdirSync(path).flatMap((name) => (GENERATED.has(name) ? [] : filesIn(join(path, name))))
}

function textIn(folder: string): string {
  const files = filesIn(folder).filter((file) => /\.[cm]?[jt]sx?$/.test(file))
  return files.map((file) => readFileSync(file, 'utf8')).join('\n')
}

const hashes = new Map<string, string>()

/** Changes whenever the outcome of the package's tests may. */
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
