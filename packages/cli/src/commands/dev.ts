import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { catalog, productRoot } from '@tackle/catalog'
import { ConfigError } from '@tackle/host'
import { EXIT } from '../exit.ts'

/** Our packages are on no registry, so a tool package takes them from the tackle of whoever works on it. */
export function link(): number {
  if (!existsSync('package.json')) throw new ConfigError("there is no package.json here. Run it in a package's folder.")
  if (existsSync(join('presets', 'base.yml')) && existsSync('pnpm-workspace.yaml')) {
    throw new ConfigError("this is tackle's own repository, which has these packages already.")
  }
  mkdirSync(join('node_modules', '@tackle'), { recursive: true })
  for (const name of ['@tackle/host', '@tackle/testkit', ...Object.keys(catalog.libraries)]) {
    const path = join('node_modules', name)
    rmSync(path, { recursive: true, force: true })
    symlinkSync(join(productRoot, 'dist', name.replace('@tackle/', '')), path, 'junction')
  }
  return EXIT.done
}

/** Node 20 has no globs, and finds no TypeScript test by itself. */
export function test(_flags: object, filters: string[]): number {
  link()
  const files = testsBelow('.').filter((file) => filters.length === 0 || filters.some((part) => file.includes(part)))
  if (files.length === 0) throw new ConfigError('no test file was found. Name one like test/tool.test.ts.')
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', '--test', ...files], { stdio: 'inherit' })
  return status === 0 ? EXIT.done : EXIT.failed
}

function testsBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (entry.isDirectory()) return /^(\.|node_modules$)/.test(entry.name) ? [] : testsBelow(path)
    return /\.test\.[cm]?[jt]s$/.test(entry.name) ? [path] : []
  })
}
