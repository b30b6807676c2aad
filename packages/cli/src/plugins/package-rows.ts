import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { parseYaml, plainValue, readConfigText } from '@tackle/config'
import { ConfigError } from '@tackle/host'
import { installFolder, packageNameOf } from '@tackle/host/internal'
import * as z from 'zod'
import { printWarning } from '../output.ts'
import { readManifest } from './manifest.ts'
import type { NewRow } from './row-edits.ts'

const BundleRow = z.object({ id: z.string().optional(), name: z.string(), config: z.unknown().optional() })
const BundlePatch = z.array(z.object({ insert: z.array(BundleRow).optional() }))

/** The rows that an installed package asks for. One that holds only a preset has none. */
export function rowsOfPackage(name: string, folder: string): NewRow[] {
  const manifest = readManifest(folder)
  const patch = manifest.dsh?.bundle?.patch
  if (patch) return rowsOfBundle(name, join(folder, patch))
  const hasCode =
    manifest.exports || manifest.main || ['js', 'ts'].some((type) => existsSync(join(folder, `index.${type}`)))
  return !hasCode && existsSync(join(folder, 'preset.yml')) ? [] : [{ id: basename(name), name }]
}

/** A DeepSeek Harness package names its rows in a patch file. */
function rowsOfBundle(name: string, file: string): NewRow[] {
  const node = parseYaml(readConfigText(file), file, { allowJs: true, runJs: false })
  const { data: patches = [] } = BundlePatch.safeParse(plainValue(node))
  const rows = patches.flatMap(({ insert = [] }) => insert)
  const foreign = rows.find((row) => packageNameOf(row.name) !== name)
  if (foreign) throw new ConfigError(`${name} also needs the plugin ${foreign.name}, so it cannot be added alone.`)
  if (patches.some(({ insert }) => !insert))
    printWarning(`${file} also patches rows of DeepSeek Harness; that is left out.`)
  return rows.length > 0
    ? rows.map((row) => ({ ...row, id: row.id ?? basename(row.name) }))
    : [{ id: basename(name), name }]
}

/** The presets that a package was added to, so that it is uninstalled with its last row. */
export function usersOf(home: string, name: string): string[] {
  const file = join(installFolder(home, name), 'presets.txt')
  return existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : []
}

export function recordUsers(home: string, name: string, presets: string[]): void {
  const folder = installFolder(home, name)
  if (presets.length === 0) rmSync(folder, { recursive: true, force: true })
  else writeFileSync(join(folder, 'presets.txt'), `${[...new Set(presets)].join('\n')}\n`)
}
