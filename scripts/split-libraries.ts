import { join } from 'node:path'
import { type BuildOptions, build, type Plugin } from 'esbuild'

/** Half of the command's code, which a plain run never uses. Each must export an object, and not a function. */
const LIBRARIES = [
  '@huggingface/jinja',
  '@modelcontextprotocol/client',
  '@modelcontextprotocol/server',
  'ajv',
  'chardet',
  'croner',
  'file-type',
  'hash-wasm',
  'iconv-lite',
  'marked',
  'nodemailer',
]
const IMPORTED = new RegExp(`^(${LIBRARIES.join('|')})(?:/|$)`)
const FOLDER = 'libraries'

/** Keeps large libraries out of a CommonJS bundle, each in a file of its own that is read when it is imported. */
export class SplitLibraries {
  /** The modules that were imported of each library, by the name of its file. */
  private readonly modules = new Map<string, Set<string>>()

  readonly plugin: Plugin = {
    name: 'split-libraries',
    setup: (bundler) => {
      bundler.onResolve({ filter: IMPORTED }, async ({ path, kind, resolveDir, pluginData }) => {
        if (pluginData === this) return undefined
        const resolved = await bundler.resolve(path, { kind, resolveDir, pluginData: this })
        if (resolved.errors.length > 0) return { errors: resolved.errors }
        const file = `${IMPORTED.exec(path)?.[1]?.replace('@', '').replace('/', '-')}.cjs`
        this.modules.set(file, (this.modules.get(file) ?? new Set()).add(resolved.path))
        return { path: `./${FOLDER}/${file}`, external: true }
      })
    },
  }

  /** Writes the files once the bundle is built, and gives the paths of their sources. */
  async write(outdir: string, options: BuildOptions): Promise<string[]> {
    const sources = [...this.modules].map(async ([file, modules]) => {
      // One file has all of a library's modules, so that they share its classes.
      const loads = [...modules].sort().map((path) => `require(${JSON.stringify(path)})`)
      const contents = `module.exports = { ${loads.map((load) => `...${load}`).join(', ')} }`
      const stdin = { contents, resolveDir: options.absWorkingDir }
      const outfile = join(outdir, FOLDER, file)
      const { metafile } = await build({ ...options, stdin, outfile, format: 'cjs', metafile: true })
      return Object.keys(metafile.inputs)
    })
    return (await Promise.all(sources)).flat()
  }
}
