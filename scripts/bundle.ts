// Builds the product into dist/, or into the folder given as the argument.
//
// A package that ships more than its imports has a bundle.ts, which may export:
//   entries   more Node entry points, such as workers, as { outputName: sourcePath }
//   alias     modules to swap, as { specifier: sourcePath }
//   assets    (outdir) => void, to write anything else

import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { type BuildOptions, build } from 'esbuild'
import manifest from '../package.json' with { type: 'json' }
import { AUTHOR_PACKAGES, writeAuthorPackages } from './author-packages.ts'
import { buildCommand } from './command/build.ts'
import { bundledLicences } from './licences.ts'
import { warmUp } from './warm-up.ts'

interface BundleHook {
  entries?: Record<string, string>
  alias?: Record<string, string>
  /** Gives the paths of any source files that it bundled, so that their licences are kept. */
  assets?(outdir: string): Promise<string[] | undefined> | undefined
}

const root = fileURLToPath(new URL('..', import.meta.url))
const outdir = resolve(process.argv[2] ?? join(root, 'dist'))
const bin = join(outdir, basename(manifest.bin.tackle))

const hooks: BundleHook[] = await Promise.all(
  readdirSync(join(root, 'packages'))
    .map((name) => join(root, 'packages', name, 'bundle.ts'))
    .filter((file) => existsSync(file))
    .map((file) => import(pathToFileURL(file).href)),
)

const COMMON = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // cordis and zod are dependencies only for the sake of outside plugins; our own code gets them bundled.
  external: Object.keys(manifest.dependencies).filter((name) => name !== 'cordis' && name !== 'zod'),
  alias: Object.assign({}, ...hooks.map((hook) => hook.alias)),
  minify: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
} satisfies BuildOptions

rmSync(outdir, { recursive: true, force: true })
const inputs = [...(await buildLibrary()), ...(await buildCommand(bin, COMMON))]
for (const hook of hooks) inputs.push(...((await hook.assets?.(outdir)) ?? []))
writeAuthorPackages(root, outdir, manifest.version)
writeFileSync(join(outdir, 'LICENSES.txt'), bundledLicences(inputs.map((input) => resolve(root, input))))
await warmUp(outdir, bin)

/** What programs and tool packages import, and the workers: ES modules that share their chunks. */
async function buildLibrary(): Promise<string[]> {
  const { metafile } = await build({
    ...COMMON,
    entryPoints: {
      index: 'packages/catalog/src/embed.ts',
      ...Object.fromEntries(AUTHOR_PACKAGES.map((name) => [`${name}/index`, `packages/${name}/src/index.ts`])),
      ...Object.assign({}, ...hooks.map((hook) => hook.entries)),
    },
    outdir,
    splitting: true,
    // Programs and tool packages see these classes, and their stack traces.
    keepNames: true,
    format: 'esm',
    // Bundled CommonJS still calls require for Node's own modules.
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
  })
  return Object.keys(metafile.inputs)
}
