// Builds the product into dist/, or into the folder given as the argument.
//
// A package that ships more than its imports has a bundle.ts, which may export:
//   entries   more Node entry points, such as workers, as { outputName: sourcePath }
//   assets    (outdir) => void, to write anything else

import { chmodSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import manifest from '../package.json' with { type: 'json' }
import { writeAuthorPackages } from './author-packages.ts'
import { bundledLicences } from './licences.ts'

interface BundleHook {
  entries?: Record<string, string>
  /** Gives the paths of any source files that it bundled, so that their licences are kept. */
  assets?(outdir: string): Promise<string[] | undefined> | undefined
}

const root = fileURLToPath(new URL('..', import.meta.url))
const outdir = resolve(process.argv[2] ?? join(root, 'dist'))

const LAUNCHER = `#!/usr/bin/env node
import module from 'node:module'
module.enableCompileCache?.()
await import('./cli.js')
`

const hooks: BundleHook[] = await Promise.all(
  readdirSync(join(root, 'packages'))
    .map((name) => join(root, 'packages', name, 'bundle.ts'))
    .filter((file) => existsSync(file))
    .map((file) => import(pathToFileURL(file).href)),
)

rmSync(outdir, { recursive: true, force: true })
const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: {
    cli: 'packages/cli/src/main.ts',
    index: 'packages/catalog/src/embed.ts',
    'host/index': 'packages/host/src/index.ts',
    'testkit/index': 'packages/testkit/src/index.ts',
    ...Object.assign({}, ...hooks.map((hook) => hook.entries)),
  },
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // cordis and zod are dependencies only for the sake of outside plugins; our own code gets them bundled.
  external: Object.keys(manifest.dependencies).filter((name) => name !== 'cordis' && name !== 'zod'),
  // Bundled CommonJS still calls require for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  minifySyntax: true,
  minifyWhitespace: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
})

const inputs = Object.keys(metafile.inputs)
for (const hook of hooks) inputs.push(...((await hook.assets?.(outdir)) ?? []))
writeAuthorPackages(root, outdir, manifest.version)
writeFileSync(join(outdir, 'LICENSES.txt'), bundledLicences(inputs.map((input) => resolve(root, input))))
writeFileSync(join(outdir, 'tackle.js'), LAUNCHER)
chmodSync(join(outdir, 'tackle.js'), 0o755)
