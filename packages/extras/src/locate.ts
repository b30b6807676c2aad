import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { isDeepStrictEqual } from 'node:util'
import { isObject, type JsonObject, ownCommand, tryParseJson } from '@tackle/plumbing'
import { GPU_BUILDS, type Gpu } from './extra.ts'
import { type ExtraName, extraNamed } from './table.ts'

/** The bundled command is a plain script, which has no `import()`. This file lends it Node's. */
export const IMPORTER = 'import.cjs'

export function extraFolder(name: ExtraName, home: string): string {
  return join(home, 'extras', name)
}

/** Whether the extra can be used, at the versions that this tackle pins. */
export function hasExtra(name: ExtraName, home: string): boolean {
  return findFolder(name, home) !== undefined
}

/** The GPU build that was asked for when the extra was installed. */
export function installedGpu(home: string, name: ExtraName = 'local'): Gpu | undefined {
  const { gpu } = readManifest(extraFolder(name, home))
  return GPU_BUILDS.find((build) => build === gpu)
}

export function importerOf(name: ExtraName, home: string): string {
  const folder = findFolder(name, home)
  if (folder) return join(folder, IMPORTER)
  const { about, megabytes } = extraNamed(name)
  const state = existsSync(extraFolder(name, home)) ? 'is installed for another version of tackle' : 'is not installed'
  throw new Error(`The extra "${name}" (${about}, about ${megabytes} MB) ${state}. Run: ${ownCommand()} add ${name}`)
}

function findFolder(name: ExtraName, home: string): string | undefined {
  const pins = extraNamed(name).packages({ gpu: installedGpu(home, name) })
  const installed = extraFolder(name, home)
  if (isDeepStrictEqual(readManifest(installed).dependencies, pins)) return installed
  const checkout = findInCheckout()
  const isComplete = checkout && Object.keys(pins).every((pin) => existsSync(join(checkout, 'node_modules', pin)))
  return isComplete ? checkout : undefined
}

/** In a checkout the extras are this package's development dependencies. This code runs from src/ or dist/. */
function findInCheckout(): string | undefined {
  const here = dirname(fileURLToPath(import.meta.url))
  return [join(here, '..'), join(here, '../packages/extras')].find((folder) => existsSync(join(folder, IMPORTER)))
}

function readManifest(folder: string): JsonObject {
  const file = join(folder, 'package.json')
  const manifest = existsSync(file) ? tryParseJson(readFileSync(file, 'utf8')) : undefined
  return isObject(manifest) ? manifest : {}
}
