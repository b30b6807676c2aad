import { catalog } from '@tackle/catalog'
import { fileOfPreset, resolvePreset } from '@tackle/host/internal'
import { type BuildOptions, build, type Plugin } from 'esbuild'
import type { Chunk } from './chunks.ts'

export const MAIN = 'packages/cli/src/main.ts'

/** What a task imports lazily up to its first request, beside the plugins. Most providers speak OpenAI's API. */
const FIRST_IMPORTS = [
  'packages/cli/src/commands/run.ts',
  'packages/host/src/models/send.ts',
  'packages/model-openai/src/client.ts',
]

/** The chunks that a task on the default preset needs up to its first request. */
export function startChunks(chunks: Map<string, Chunk>): Map<string, Chunk> {
  const { rows } = resolvePreset(fileOfPreset(catalog.defaultPreset, catalog), { catalog, home: catalog.presetsFolder })
  const plugins = rows.map(({ name }) => `packages/${name.replace('@tackle/', '')}/src/index.ts`)
  const names = new Set([MAIN, ...FIRST_IMPORTS, ...plugins].map((entry) => chunkFor(entry, chunks)))
  for (const name of names) for (const needed of chunks.get(name)?.needs ?? []) names.add(needed)
  return new Map([...chunks].filter(([name]) => names.has(name)))
}

/**
 * Joins chunks into one CommonJS script, in which each still runs only once it is imported. The script exports a
 * function for each, by its name, that runs it and gives its exports.
 */
export async function joinChunks(chunks: Map<string, Chunk>, options: BuildOptions): Promise<string> {
  const loaders = [...chunks.keys()].map((name) => `'${name}': () => require('exports:${name}')`)
  const { outputFiles } = await build({
    ...options,
    stdin: { contents: `module.exports = { ${loaders} }` },
    bundle: true,
    write: false,
    plugins: [supply(chunks)],
  })
  return outputFiles.map(({ text }) => text).join('')
}

function supply(chunks: Map<string, Chunk>): Plugin {
  return {
    name: 'supply-chunks',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path }) => {
        if (path.startsWith('exports:')) return { namespace: 'exports', path: path.slice('exports:'.length) }
        return chunks.has(path) ? { namespace: 'chunk', path } : { path, external: true }
      })
      bundler.onLoad({ namespace: 'chunk', filter: /./ }, ({ path }) => ({ contents: chunks.get(path)?.code }))
      // The object that esbuild would make for `import *` is filled at every start, whether it is wanted or not.
      bundler.onLoad({ namespace: 'exports', filter: /./ }, ({ path }) => {
        const getters = chunks.get(path)?.exports.map((name) => `get ${name}() { return chunk.${name} }`) ?? []
        return { contents: `import * as chunk from '${path}'; module.exports = { __esModule: true, ${getters} }` }
      })
    },
  }
}

function chunkFor(entry: string, chunks: Map<string, Chunk>): string {
  const [name] = [...chunks].find(([, chunk]) => chunk.entry === entry) ?? []
  if (!name) throw new Error(`Nothing imports ${entry} lazily. Take it out of scripts/command/start.ts.`)
  return name
}
