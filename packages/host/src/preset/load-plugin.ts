import { dirname, resolve } from 'node:path'
import { isObject, messageOf } from '@tackle/plumbing'
import { nearest } from '@tackle/text'
import type { Inject, Plugin } from 'cordis'
import { plainValue } from '../config/node.ts'
import { validateConfig } from '../config/validate.ts'
import { ConfigError, originOf } from '../errors.ts'
import { isZod } from '../tools/schema.ts'
import type { Row } from './row.ts'
import type { PresetPlaces } from './search.ts'

export interface LoadedPlugin {
  plugin: Plugin.Object
  config: unknown
  /** The files of an outside plugin. */
  files: string[]
}

interface PluginModule {
  apply: Plugin.Object['apply']
  inject?: Inject
  Config?: Plugin.Object['Config']
}

/** Imports a row's plugin and validates the row's config against it. */
export async function loadPlugin(row: Row, places: PresetPlaces): Promise<LoadedPlugin> {
  const { module, files } = await importRow(row, places).catch((error) => {
    throw rowFault(row, 'could not be loaded', error)
  })
  const found = [module, isObject(module) && module.default].find(isPluginModule)
  if (!found) {
    const advice = 'Add: export function apply(ctx) { ... }'
    throw new ConfigError(`the plugin "${row.id}" (${row.name}) exports no apply function. ${advice}`, row)
  }
  const { inject, Config } = found
  // Cordis would call a plain `function` with `new`, and so lose the promise or the disposer that it returns.
  const apply: PluginModule['apply'] = (ctx, config) => found.apply(ctx, config)
  const node = row.config ?? { kind: 'map', where: row.where, entries: new Map() }
  // Cordis validates any other kind of schema itself, without line numbers.
  if (!isZod(Config)) return { plugin: { name: row.id, apply, inject, Config }, config: plainValue(node) ?? {}, files }
  const config = validateConfig(Config, node, `the config of "${row.id}"`)
  return { plugin: { name: row.id, apply, inject }, config, files }
}

/** Words an error of a row's plugin in two lines: what went wrong, and where in the plugin. */
export function rowFault(row: Row, what: string, cause: unknown): ConfigError {
  if (cause instanceof ConfigError) {
    return cause.where
      ? cause
      : new ConfigError(`in the row "${row.id}", ${cause.message}`, { where: row.where, cause })
  }
  const problem = messageOf(cause).trim().split('\n').slice(0, 2).join(' ').replace(/\s+/g, ' ')
  const service = /cannot get property "(\w+)" without inject/.exec(problem)?.[1]
  const place = originOf(cause)
  const advice = service
    ? `Add '${service}' to the plugin's exported inject list.`
    : `Correct the plugin${place ? ` (${place})` : ''}, or disable the row.`
  return new ConfigError(`the plugin "${row.id}" ${what}: ${problem}\n${advice}`, { where: row.where, cause })
}

async function importRow(row: Row, places: PresetPlaces): Promise<{ module: unknown; files: string[] }> {
  if (row.module) return { module: row.module, files: [] }
  const { plugins } = places.catalog
  const builtIn = plugins.find(({ name }) => name === row.name)
  if (builtIn) return { module: await builtIn.load(), files: [] }

  const outside = await (await import('./outside.ts')).importOutside(row, places)
  if (outside) return outside
  if (/^[./~]/.test(row.name)) {
    const path = resolve(dirname(row.file), row.name)
    throw new ConfigError(`there is no plugin file ${path}. The path is relative to the preset file.`, row)
  }
  const names = plugins.map(({ name }) => name)
  const match = nearest(row.name, names) ?? names.find((name) => name.endsWith(`/${row.name}`))
  const advice = match ? `Did you mean "${match}"?` : 'Install it beside the preset, or start a path with "./".'
  throw new ConfigError(`there is no plugin "${row.name}". ${advice}`, row)
}

function isPluginModule(value: unknown): value is PluginModule {
  return isObject(value) && typeof value.apply === 'function'
}
