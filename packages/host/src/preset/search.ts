import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { expandTilde, ownCommand } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import { ConfigError } from '../errors.ts'
import type { Catalog } from './catalog.ts'
import { findPackage, packageNameOf } from './packages.ts'

export interface PresetPlaces {
  home: string
  catalog: Catalog
  /** Told of each file that a load reads or misses, even if the load then fails. */
  onRead?: ((file: string) => void) | undefined
  /** Whether the `!!js` values of a file may run. Default: all may. */
  mayRunJs?(file: string): boolean
  /** Stands in for a file's text, so that an edit is checked before it is saved. */
  draft?: { file: string; text: string }
}

export interface NamedPreset {
  name: string
  file: string
}

const EXTENSION = /\.ya?ml$/i

export function builtInPresets(catalog: Catalog): NamedPreset[] {
  return presetsIn(catalog.presetsFolder)
}

export function ownPresets(home: string): NamedPreset[] {
  return presetsIn(join(home, 'presets'))
}

/** The presets that have a name: the user's, then the built-in ones that those do not shadow. */
export function namedPresets({ home, catalog }: PresetPlaces): NamedPreset[] {
  const own = ownPresets(home)
  return [...own, ...builtInPresets(catalog).filter(({ name }) => !own.some((preset) => preset.name === name))]
}

/** The file for a name or a path. A name is never looked up in the working folder, since a preset is code. */
export function findPreset(reference: string, places: PresetPlaces, from?: { file?: string; where: string }): string {
  const where = from?.where
  if (/[\\/]/.test(reference) || EXTENSION.test(reference)) {
    const file = resolve(from?.file ? dirname(from.file) : '.', expandTilde(reference))
    const found = existsSync(file) ? file : findInPackage(reference, places, from?.file)
    if (found) return found
    const orAdd = /^[@\w][^/]*\//.test(reference)
      ? `, or if it is in a package: ${ownCommand()} add ${packageNameOf(reference)}`
      : '.'
    throw new ConfigError(`there is no preset file ${file}. Check the path${orAdd}`, { where })
  }
  const builtIn = builtInPresets(places.catalog)
  // A built-in preset means the same on every machine, and the user's own standard.yml can extend the built-in one.
  const own = from?.file && isBuiltIn(from.file, places.catalog) ? [] : ownPresets(places.home)
  const isShadowing = (preset: NamedPreset) => preset.file === from?.file && builtIn.some((b) => b.name === preset.name)
  const candidates = [...own.filter((preset) => !isShadowing(preset)), ...builtIn]
  const found = candidates.find(({ name }) => name === reference)?.file ?? findInPackage(reference, places, from?.file)
  if (found) return found
  const advice = didYouMean(reference, new Set(candidates.map(({ name }) => name)))
  throw new ConfigError(`there is no preset "${reference}". ${advice} For a file, give its path.`, { where })
}

/** `PACKAGE/FILE`, or `PACKAGE` for its preset.yml. */
function findInPackage(reference: string, { home }: PresetPlaces, from: string | undefined): string | undefined {
  const name = packageNameOf(reference)
  const folder = name && findPackage(name, home, from)
  const file = folder && join(folder, reference.slice(name.length) || 'preset.yml')
  return file && existsSync(file) ? file : undefined
}

/** How a session refers to a preset: a built-in by name, since the install may move, and any other by path. */
export function presetName(file: string, catalog: Catalog): string {
  return isBuiltIn(file, catalog) ? basename(file, '.yml') : file
}

/** The reverse of `presetName`. No preset of the user's can shadow the result. */
export function fileOfPreset(name: string, catalog: Catalog): string {
  return /[\\/]/.test(name) ? name : join(catalog.presetsFolder, `${name}.yml`)
}

function isBuiltIn(file: string, catalog: Catalog): boolean {
  return dirname(file) === resolve(catalog.presetsFolder)
}

function presetsIn(folder: string): NamedPreset[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => EXTENSION.test(name)) : []
  return names.sort().map((name) => ({ name: name.replace(EXTENSION, ''), file: resolve(folder, name) }))
}
