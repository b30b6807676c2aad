import { readFileSync } from 'node:fs'
import nodeModule from 'node:module'
import { dirname, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { makePrivateFolder } from '@tackle/plumbing'
import { decode } from '@tackle/text'
import type { createJiti } from 'jiti'
import { ConfigError } from '../errors.ts'
import { AFTER_IMPORTS, compile, parseJson, type SourceFile, type Transpiled, transpile } from './compile.ts'
import { Evaluation } from './evaluation.ts'
import type { PresetPlaces } from './search.ts'

export interface OwnFile extends SourceFile {
  /** What it imports by a literal name, with the file where that is one of the plugin's own. */
  imports: Map<string, OwnFile | undefined>
  module?: { exports: unknown }
  /** Set if it was imported. A file that was required has run to its end at once. */
  evaluation?: Evaluation
}

const SCRIPT_OR_JSON = /\.([cm]?[jt]s|tsx|json)$/

/**
 * Runs a plugin's own files. Node's loader cannot: on Node 20 its hooks miss `require`, and its caches outlive a reload.
 * jiti resolves and transpiles, and loads libraries, once for the process.
 */
export class Loader {
  readonly files = new Map<string, OwnFile>()
  private readonly places: PresetPlaces
  private readonly create: typeof createJiti
  private readonly supplied: Record<string, unknown>
  private readonly cacheFolder: string

  constructor(places: PresetPlaces, create: typeof createJiti, supplied: Record<string, unknown>) {
    this.places = places
    this.create = create
    this.supplied = supplied
    // The default cache is in the shared temp folder, where another user could plant code.
    this.cacheFolder = makePrivateFolder(resolve(places.home, 'cache', 'plugins'))
  }

  locate(id: string, from: string, async = true): string | undefined {
    const jiti = this.files.get(from)?.jiti ?? this.create(from, { fsCache: false })
    const found = jiti.esmResolve(id, { try: true, conditions: ['node', async ? 'import' : 'require'] })
    if (found) return found.startsWith('file:') ? fileURLToPath(found) : resolve(found)
    if (id.startsWith('.')) this.places.onRead?.(resolve(dirname(from), id))
    return undefined
  }

  /** Runs nothing. It also reads what the file imports lazily, so that a later change to that takes a reload too. */
  read(path: string, async = true): OwnFile {
    const known = this.files.get(path)
    if (known) return known
    this.places.onRead?.(path)
    const source = decode(readFileSync(path)).text
    const file: OwnFile = { path, source, jiti: this.create(path, { fsCache: false }), imports: new Map() }
    this.files.set(path, file)
    if (path.endsWith('.json')) return file
    for (const imported of this.transpile(file, async).imports) {
      file.imports.set(imported.id, this.ownImport(file, imported.id, imported.async))
    }
    return file
  }

  /** Runs a file, and gives its exports. */
  async run(file: OwnFile): Promise<unknown> {
    // `require` cannot wait, so the host's libraries that are named anywhere have to be there first.
    await Promise.all([...importsBelow(file)].map((id) => this.supplyLibrary(id)))
    await this.start(file)?.finished
    return file.module?.exports
  }

  private start(file: OwnFile): Evaluation | undefined {
    if (!file.module) file.evaluation = new Evaluation(this.prepare(file, true))
    return file.evaluation
  }

  /** Makes the file's module object, and gives the function that runs its top level. */
  private prepare(file: OwnFile, async: boolean): () => unknown {
    const { path, jiti } = file
    if (path.endsWith('.json')) {
      file.module = { exports: parseJson(file) }
      return () => {}
    }
    const module = { exports: {} }
    const scope = {
      exports: module.exports,
      module,
      require: this.requireFor(file),
      __filename: path,
      __dirname: dirname(path),
      jitiImport: (id: unknown) => this.import(file, String(id)),
      jitiESMResolve: jiti.esmResolve,
      [AFTER_IMPORTS]: () => file.evaluation?.afterImports(),
    }
    const { code } = this.transpile(file, async)
    const body = compile(`(${async ? 'async ' : ''}function (${Object.keys(scope)}) { ${code}\n})`, path)
    file.module = module
    return () => body.apply(module.exports, Object.values(scope))
  }

  private async import(from: OwnFile, id: string): Promise<unknown> {
    const file = this.ownImport(from, id, true)
    if (!file) return this.supplyLibrary(id).then(() => this.loadLibrary(from, id, true))
    const evaluation = this.start(file)
    if (evaluation) await (from.evaluation?.import(evaluation) ?? evaluation.finished)
    return file.module?.exports
  }

  private require(from: OwnFile, id: string): unknown {
    const file = this.ownImport(from, id, false)
    if (!file) return this.loadLibrary(from, id, false)
    if (!file.module) this.prepare(file, false)()
    return file.module?.exports
  }

  /** The file that `id` names, unless that is one of Node's modules, the host's, or part of another package. */
  private ownImport(from: OwnFile, id: string, async: boolean): OwnFile | undefined {
    if (this.isSupplied(id)) return undefined
    const path = this.locate(id, from.path, async)
    if (!path || !SCRIPT_OR_JSON.test(path) || (!/^[.#]/.test(id) && path.includes('node_modules'))) return undefined
    return this.read(path, async)
  }

  private loadLibrary(from: OwnFile, id: string, async: boolean): unknown {
    if (id === 'node:module' || id === 'module') return { ...nodeModule, createRequire: this.createRequire }
    if (!this.isSupplied(id) && !this.locate(id, from.path, async)) throw missingImport(from, id, async)
    const jiti = this.create(from.path, { virtualModules: this.supplied, fsCache: this.cacheFolder })
    return async ? jiti.import(id) : jiti(id)
  }

  private async supplyLibrary(id: string): Promise<void> {
    const { libraries } = this.places.catalog
    if (Object.hasOwn(libraries, id)) this.supplied[id] ??= await libraries[id]?.()
  }

  private isSupplied(id: string): boolean {
    const isOurs = Object.hasOwn(this.supplied, id) || Object.hasOwn(this.places.catalog.libraries, id)
    return isOurs || nodeModule.isBuiltin(id) || id.startsWith('data:')
  }

  private transpile(file: OwnFile, async: boolean): Transpiled {
    return transpile(file, async, this.cacheFolder)
  }

  private requireFor(file: OwnFile): unknown {
    return Object.assign((id: string) => this.require(file, id), nodeModule.createRequire(file.path))
  }

  private readonly createRequire = (from: string | URL): unknown => {
    const file = this.files.get(String(from).startsWith('file:') ? fileURLToPath(from) : String(from))
    return file ? this.requireFor(file) : nodeModule.createRequire(from)
  }
}

/** Every name that a file imports, itself or through its own files. */
export function importsBelow(entry: OwnFile): Set<string> {
  const files = new Set([entry])
  for (const { imports } of files) for (const file of imports.values()) if (file) files.add(file)
  return new Set([...files].flatMap(({ imports }) => [...imports.keys()]))
}

function missingImport({ path, source }: OwnFile, id: string, async: boolean): ConfigError {
  const line = source.split('\n').findIndex((text) => text.includes(`'${id}'`) || text.includes(`"${id}"`)) + 1
  let advice = id.startsWith('.') ? 'Check the path.' : `Install it beside the plugin: npm install ${id}`
  if (id === '@deepseek-ai/dsh-tools') advice += ', or use the defineTool of "@tackle/host", with zod schemas.'
  const fault = new ConfigError(`cannot find "${id}". ${advice}`, { where: `${path}:${line || 1}` })
  // Code that tries for an optional package looks for Node's own code.
  return Object.assign(fault, { code: async ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND' })
}
