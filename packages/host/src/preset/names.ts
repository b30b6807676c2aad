// An upgrade never takes a name. Where a user's row, tool, command or preset has the name of a
// built-in that came after the first release, theirs wins, with a warning.

import { basename, extname } from 'node:path'
import { builtInPlugin, type Catalog, type NameKind } from './catalog.ts'
import type { ResolvedPreset } from './resolve.ts'
import type { Row } from './row.ts'
import { builtInPresets, ownPresets, type PresetPlaces } from './search.ts'

export function isNewerBuiltIn(row: Row, catalog: Catalog): boolean {
  return yieldsName(row, 'row', row.id, catalog)
}

/** Whether `row` has to give up a name that another row wants too. */
export function yieldsName(row: Row, kind: NameKind, name: string, catalog: Catalog): boolean {
  return builtInPlugin(catalog, row.name) !== undefined && !catalog.reservedNames[kind].includes(name)
}

/** A warning for each built-in row or preset that the user's own of that name keeps out. */
export function displacedBuiltIns(preset: ResolvedPreset, places: PresetPlaces): string[] {
  const { catalog } = places
  const warnings = preset.rows
    .filter((row) => row.displaces)
    .map(({ id, where, displaces }) => {
      return `${where}: your row "${id}" is used in place of the newer built-in ${displaces}. Rename it to have both.`
    })
  for (const { file } of ownPresets(places.home).filter(({ file }) => preset.files.includes(file))) {
    const name = basename(file, extname(file))
    const builtIn = builtInPresets(catalog).find((other) => other.name === name)
    if (!builtIn || catalog.reservedNames.preset.includes(name) || preset.files.includes(builtIn.file)) continue
    warnings.push(`${file}: your preset is used in place of the newer built-in "${name}". Rename it to have both.`)
  }
  return warnings
}
