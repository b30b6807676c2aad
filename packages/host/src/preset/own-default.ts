// The user's own preset of the default's name holds what they have added and denied. It has to hold
// also where another built-in preset stands in for the default, as for a local model or a server.

import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { makePrivateFolder } from '@tackle/plumbing'
import { resolvePreset } from './resolve.ts'
import { fileOfPreset, ownPresets, type PresetPlaces } from './search.ts'

export function findOwnDefault({ home, catalog }: PresetPlaces): string | undefined {
  return ownPresets(home).find(({ name }) => name === catalog.defaultPreset)?.file
}

/** Whether it only changes the built-in default. If not, it is the user's choice of tools, and nothing stands in. */
export function amendsDefault(own: string, places: PresetPlaces): boolean {
  return resolvePreset(own, places).files.includes(fileOfPreset(places.catalog.defaultPreset, places.catalog))
}

/** A preset that is `standIn` with the changes of `own`. It is a file, since sessions and jobs name their preset. */
export function withOwnDefault(standIn: string, own: string, places: PresetPlaces): string {
  const { catalog, home } = places
  const wanted = resolvePreset(standIn, places)
  if (wanted.files.includes(own)) return standIn

  const usual = resolvePreset(fileOfPreset(catalog.defaultPreset, catalog), places).rows
  const isBuiltIn = (where: string) => dirname(where) === resolve(catalog.presetsFolder)
  const unwanted = resolvePreset(own, places).rows.filter(({ id, where, patchedAt }) => {
    const isUntouched = usual.some((row) => row.id === id) && [where, ...patchedAt].every(isBuiltIn)
    return isUntouched && !wanted.rows.some((row) => row.id === id)
  })
  const name = basename(standIn).replace(/\.ya?ml$/i, '')
  const lines = [
    `# Written by tackle, which undoes any edit. Change ${basename(own)} or ${name}.yml in ../presets.`,
    `extends: [${catalog.defaultPreset}, ${name}]`,
    'plugins:',
    ...unwanted.map(({ id }) => `  - { id: ${id}, disabled: true }`),
  ]
  return store(join(home, 'combined', `${name}.yml`), `${lines.join('\n')}\n`)
}

function store(file: string, text: string): string {
  if (existsSync(file) && readFileSync(file, 'utf8') === text) return file
  makePrivateFolder(dirname(file))
  // Another start may be reading it, and a part of it would lack the user's rules.
  const temporary = `${file}.${process.pid}.tmp`
  writeFileSync(temporary, text, { flush: true })
  renameSync(temporary, file)
  return file
}
