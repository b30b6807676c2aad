import { dirname, resolve } from 'node:path'
import { plainValue, validateConfig } from '@tackle/config'
import { isObject, messageOf, ownCommand } from '@tackle/plumbing'
import { nearest } from '@tackle/text'
import type { Inject, Plugin } from 'cordis'
import { ConfigError, originOf } from '../errors.ts'
import { isZod } from '../tools/schema.ts'
import { builtInPlugin } from './catalog.ts'
import { packageNameOf } from './packages.ts'
import type { Row } from './row.ts'
import type { PresetPlaces } from './search.ts'

export interface LoadedPlugin {
  plugin: Plugin.Object
  config: unknown
  /** The files of an outside plugin. */
  files: string[]
}

export interface PluginModule {
  apply: Plugin.Object['apply']
  inject?: Inject
  Config?: Plugin.Object['Config']
}

/** Imports a row's plugin and validates the row's config against it. */
export async function loadPlugin(row: Row, places: PresetPlaces): Promise<LoadedPlugin> {
  const { module, files } = await importPlugin(row, places)
  const { inject, Config } = module
  // Cordis would call a plain `function` with `new`, and so lose the promise or the disposer that it returns.
  const apply: PluginModule['apply'] = (ctx, config) => module.apply(ctx, config)
  const node = row.config ?? { kind: 'map', where: row.where, entries: new Map() }
  // Cordis validates any other kind of schema itself, without line numbers.
  if (!isZod(Config)) return { plugin: { name: row.id, apply, inject, Config }, config: plainValue(node) ?? {}, files }
  const config = validateConfig(Config, node, `the config of "${row.id}"`)
  return { plugin: { name: row.id, apply, inject }, config, files }
}

/** Imports a row's plugin, and does not start it. */
export function importPlugin(row: Row, places: PresetPlaces): Promise<{ module: PluginModule; files: string[] }> {
  return importRow(row, places).catch((error) => {
    throw rowFault(row, 'could not be loaded', error)
  })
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

async function importRow(row: Row, places: PresetPlaces): Promise<{ module: PluginModule; files: string[] }> {
  const given = row.module ?? (await builtInPlugin(places.catalog, row.name)?.load())
  if (given) return { module: pluginIn(given, row), files: [] }

  const [{ readOutside }, deepSeek] = await Promise.all([import('./outside.ts'), import('./deepseek.ts')])
  const outside = await readOutside(row, places)
  if (!outside) throw missingPlugin(row, places)
  const exports = await outside.run()
  if (!deepSeek.isForDeepSeek(outside)) return { module: pluginIn(exports, row), files: outside.files() }
  // Its default export may be a service's class, with no apply. What that needs is the better clue.
  for (const part of [exports, Object(exports).default]) deepSeek.requireKnownServices(Object(part).inject)
  return { module: deepSeek.adaptFromDeepSeek(pluginIn(exports, row)), files: outside.files() }
}

function pluginIn(exports: unknown, row: Row): PluginModule {
  const found = [exports, isObject(exports) && exports.default].find(isPluginModule)
  if (found) return found
  const advice = 'Add: export function apply(ctx) { ... }'
  throw new ConfigError(`the plugin "${row.id}" (${row.name}) exports no apply function. ${advice}`, row)
}

function isPluginModule(value: unknown): value is PluginModule {
  return isObject(value) && typeof value.apply === 'function'
}

function missingPlugin(row: Row, { catalog }: PresetPlaces): ConfigError {
  const packageName = packageNameOf(row.name)
  if (!packageName || /\.[cm]?[jt]s$/.test(packageName)) {
    const path = resolve(dirname(row.file), row.name)
    const advice = packageName ? 'Start a path with "./".' : 'The path is relative to the preset file.'
    return new ConfigError(`there is no plugin ${packageName ? `"${row.name}"` : `file ${path}`}. ${advice}`, row)
  }
  const names = catalog.plugins.map(({ name }) => name)
  const ownName = row.name.replace(/^@deepseek-ai\/dsh-/, '')
  const match = row.from ? undefined : (names.find((name) => name.endsWith(`/${ownName}`)) ?? nearest(row.name, names))
  const source = row.from?.startsWith('.') ? resolve(dirname(row.file), row.from) : (row.from ?? packageName)
  const command = `${ownCommand()} add ${quoted(source)} --preset ${quoted(row.file)}`
  const advice = match ? `Did you mean "${match}", which is built in?` : `To install it, run: ${command}`
  return new ConfigError(`there is no plugin "${row.name}". ${advice}`, row)
}

function quoted(word: string): string {
  return /^[\p{L}\p{N}_@./:+-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`
}
