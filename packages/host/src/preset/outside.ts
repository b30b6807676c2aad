import { readFileSync } from 'node:fs'
import nodeModule from 'node:module'
import { dirname, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expandTilde, makePrivateFolder } from '@tackle/plumbing'
import { decode } from '@tackle/text'
import type { Jiti } from 'jiti'
import { ConfigError } from '../errors.ts'
import { compile, parseJson, type SourceFile, transpile } from './compile.ts'
import type { Row } from './row.ts'
import type { PresetPlaces } from './search.ts'

export interface OutsidePlugin {
  module: unknown
  /** The files of the preset's outside plugins so far, with the local files that they import. */
  files: string[]
}

interface OwnFile extends SourceFile {
  imports: Set<OwnFile>
  module?: { exports: unknown }
  /** Set while its top level is still running. */
  running?: Promise<unknown> | undefined
}

const SCRIPT_OR_JSON = /\.([cm]?[jt]s|tsx|json)$/
const IMPORT_CALL = /(?:jitiImport|require)\(["'`]([^"'`$]+)["'`]\)/g

/** One for each load of a preset, so that its plugins share a file that both import, and a reload shares nothing. */
const loaders = new WeakMap<PresetPlaces, Loader>()

/** Imports a plugin afresh, in TypeScript or JavaScript, from anywhere. Undefined when there is none of that name. */
export async function importOutside(row: Row, places: PresetPlaces): Promise<OutsidePlugin | undefined> {
  const [{ createJiti }, virtualModules] = await Promise.all([import('jiti'), places.catalog.loadSharedModules()])
  // The default cache is in the shared temp folder, where another user could plant code.
  const fsCache = makePrivateFolder(resolve(places.home, 'cache', 'plugins'))
  const jitiFor = (file: string) => createJiti(file, { virtualModules, fsCache })
  const loader = loaders.get(places) ?? new Loader(jitiFor, places.onRead)
  loaders.set(places, loader)

  const path = loader.locate(expandTilde(row.name), row.file, jitiFor(row.file))
  if (!path) return undefined
  return { module: await loader.evaluate(loader.read(path), true), files: [...loader.files.keys()] }
}

/**
 * Runs a plugin's own files itself, since jiti would leave .mjs, .cjs and .json to Node, whose caches outlive a reload.
 * jiti still resolves and transpiles, and loads libraries, once for the process.
 */
class Loader {
  readonly files = new Map<string, OwnFile>()
  private readonly jitiFor: (file: string) => Jiti
  private readonly onRead: PresetPlaces['onRead']

  constructor(jitiFor: Loader['jitiFor'], onRead: Loader['onRead']) {
    this.jitiFor = jitiFor
    this.onRead = onRead
  }

  locate(id: string, from: string, jiti: Jiti, async = true): string | undefined {
    const found = jiti.esmResolve(id, { try: true, conditions: ['node', async ? 'import' : 'require'] })
    if (found) return found.startsWith('file:') ? fileURLToPath(found) : resolve(found)
    if (id.startsWith('.')) this.onRead?.(resolve(dirname(from), id))
    return undefined
  }

  /** Also reads what the file imports lazily, so that a later change to that takes a reload like any other. */
  read(path: string, async = true): OwnFile {
    const known = this.files.get(path)
    if (known) return known
    this.onRead?.(path)
    const file: OwnFile = {
      path,
      source: decode(readFileSync(path)).text,
      jiti: this.jitiFor(path),
      imports: new Set(),
    }
    this.files.set(path, file)
    if (path.endsWith('.json')) return file
    for (const [call, id = ''] of transpile(file, async).matchAll(IMPORT_CALL)) {
      this.ownImport(file, id, !call.startsWith('require'))
    }
    return file
  }

  evaluate(file: OwnFile, async: boolean): unknown {
    if (file.module) return file.running ?? file.module.exports
    const { path, jiti } = file
    const module = { exports: path.endsWith('.json') ? parseJson(file) : {} }
    file.module = module
    if (path.endsWith('.json')) return module.exports

    const scope = {
      exports: module.exports,
      module,
      require: this.requireFor(file),
      __filename: path,
      __dirname: dirname(path),
      jitiImport: async (id: unknown) => this.link(file, String(id), true),
      jitiESMResolve: jiti.esmResolve,
    }
    const wrapped = `(${async ? 'async ' : ''}function (${Object.keys(scope)}) { ${transpile(file, async)}\n})`
    const done = compile(wrapped, path).apply(module.exports, Object.values(scope))
    if (!async) return module.exports
    file.running = Promise.resolve(done).then(() => {
      file.running = undefined
      return module.exports
    })
    return file.running
  }

  private link(from: OwnFile, id: string, async: boolean): unknown {
    if (id === 'node:module' || id === 'module') return { ...nodeModule, createRequire: this.createRequire }
    const file = this.ownImport(from, id, async)
    if (!file) return this.importLibrary(from, id, async)
    const isCycle = from.running !== undefined && reaches(file, from)
    return file.module && (isCycle || !async) ? file.module.exports : this.evaluate(file, async)
  }

  /** The file that `id` names, unless that is one of Node's modules, the host's, or part of another package. */
  private ownImport(from: OwnFile, id: string, async: boolean): OwnFile | undefined {
    if (isSupplied(from, id)) return undefined
    const path = this.locate(id, from.path, from.jiti, async)
    if (!path || !SCRIPT_OR_JSON.test(path) || (!/^[.#]/.test(id) && path.includes('node_modules'))) return undefined
    const file = this.read(path, async)
    from.imports.add(file)
    return file
  }

  private importLibrary(from: OwnFile, id: string, async: boolean): unknown {
    if (isSupplied(from, id) || this.locate(id, from.path, from.jiti, async)) {
      return async ? from.jiti.import(id) : from.jiti(id)
    }
    const line = from.source.split('\n').findIndex((text) => text.includes(`'${id}'`) || text.includes(`"${id}"`)) + 1
    const advice = id.startsWith('.') ? 'Check the path.' : 'Install it beside the plugin.'
    const fault = new ConfigError(`cannot find "${id}". ${advice}`, { where: `${from.path}:${line || 1}` })
    // Code that tries for an optional package looks for Node's own code.
    throw Object.assign(fault, { code: async ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND' })
  }

  private requireFor(file: OwnFile): unknown {
    return Object.assign((id: string) => this.link(file, id, false), nodeModule.createRequire(file.path))
  }

  private readonly createRequire = (from: string | URL): unknown => {
    const file = this.files.get(String(from).startsWith('file:') ? fileURLToPath(from) : String(from))
    return file ? this.requireFor(file) : nodeModule.createRequire(from)
  }
}

function isSupplied({ jiti }: OwnFile, id: string): boolean {
  return nodeModule.isBuiltin(id) || id.startsWith('data:') || Object.hasOwn(jiti.options.virtualModules ?? {}, id)
}

function reaches(start: OwnFile, goal: OwnFile): boolean {
  const reached = new Set([start])
  for (const file of reached) for (const next of file.imports) reached.add(next)
  return reached.has(goal)
}
