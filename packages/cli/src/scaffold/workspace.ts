import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ConfigError } from '@tackle/host'
import product from '../../../../package.json' with { type: 'json' }
import { sourceFiles, type ToolNames } from './templates.ts'

const CATALOG = 'packages/catalog/src/plugins.ts'

/** The root of the checkout of tackle that `folder` is in. */
export function findCheckout(folder: string): string {
  if (existsSync(join(folder, CATALOG))) return folder
  if (dirname(folder) !== folder) return findCheckout(dirname(folder))
  throw new ConfigError("--workspace works only inside tackle's own repository. Leave it out to make a package here.")
}

export function workspaceFiles(names: ToolNames): Record<string, string> {
  const name = `@tackle/${names.id}`
  const manifest = {
    name,
    private: true,
    type: 'module',
    exports: { '.': './src/index.ts' },
    scripts: { test: 'node --import tsx ../../scripts/test.ts', typecheck: 'tsc', smoke: 'node --import tsx smoke.ts' },
    dependencies: { '@tackle/host': 'workspace:*', '@tackle/workspace': 'workspace:*', zod: product.dependencies.zod },
  }
  return {
    ...sourceFiles(names, `'${name}'`, "import type {} from '@tackle/workspace'\n"),
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'tsconfig.json': '{ "extends": "../../tsconfig.base.json" }\n',
  }
}

/** Lists the package in the catalog, then brings the lock file, the formatting and the reference page up to date. */
export function wireIn(checkout: string, { id, tool }: ToolNames): void {
  const rewrite = (file: string, change: (text: string) => string) =>
    writeFileSync(join(checkout, file), change(readFileSync(join(checkout, file), 'utf8')))
  rewrite(CATALOG, (text) => text.replace(/^\]$/m, `  entry('${id}', () => import('@tackle/${id}'), ['${tool}']),\n]`))
  rewrite('packages/catalog/package.json', (text) => {
    const manifest = JSON.parse(text)
    const dependencies = Object.entries({ ...manifest.dependencies, [`@tackle/${id}`]: 'workspace:*' }).sort()
    return `${JSON.stringify({ ...manifest, dependencies: Object.fromEntries(dependencies) }, null, 2)}\n`
  })
  const { status } = spawnSync(process.execPath, ['scripts/bootstrap.mjs', 'refresh'], {
    cwd: checkout,
    stdio: ['ignore', 2, 2],
  })
  if (status !== 0)
    throw new Error(`packages/${id} is written, but not fully wired in. Mend the above, then run: npm run refresh`)
}
