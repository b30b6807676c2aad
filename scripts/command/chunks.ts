import { basename } from 'node:path'
import { type BuildOptions, build } from 'esbuild'

/** An ES module: code that the same lazy imports need. Others import it by its name, such as "./chunk-4BUUKTYI.js". */
export interface Chunk {
  code: string
  /** The source file that it stands for, if that is imported lazily or is the entry point. */
  entry: string | undefined
  exports: string[]
  /** The chunks that it cannot run without. */
  needs: string[]
}

/** Splits a program at each of its lazy imports. Also gives the paths of its sources. */
export async function splitIntoChunks(
  options: BuildOptions,
): Promise<{ chunks: Map<string, Chunk>; inputs: string[] }> {
  const { metafile, outputFiles } = await build({
    ...options,
    format: 'esm',
    splitting: true,
    outdir: 'chunks',
    write: false,
    metafile: true,
  })
  const texts = new Map(outputFiles.map(({ path, text }) => [nameOf(path), text]))
  const chunks = Object.entries(metafile.outputs).map(([path, { entryPoint, exports, imports }]): [string, Chunk] => {
    const needs = imports.filter(({ kind, external }) => kind === 'import-statement' && !external)
    const code = texts.get(nameOf(path)) ?? ''
    return [nameOf(path), { code, entry: entryPoint, exports, needs: needs.map((need) => nameOf(need.path)) }]
  })
  return { chunks: new Map(chunks), inputs: Object.keys(metafile.inputs) }
}

function nameOf(path: string): string {
  return `./${basename(path)}`
}
