// The packages that a plugin's author imports are on no registry. They ship as folders of the bundle, with types.

import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'

const IMPORT = /(?<=(?:from |import ?\(?)['"])(\.|@tackle\/)[^'"]*/g

export const AUTHOR_PACKAGES = ['host', 'testkit', 'config', 'http', 'plumbing', 'subprocess', 'text']

/** For each shipped entry, the source whose exports it has. */
const ENTRIES = {
  '.': 'catalog/src/embed.ts',
  ...Object.fromEntries(AUTHOR_PACKAGES.map((name) => [name, `${name}/src/index.ts`])),
}
/** Declares `ctx.workspace`. */
const WORKSPACE = 'workspace/src/index.ts'

export function writeAuthorPackages(root: string, outdir: string, version: string): void {
  writeDeclarations(root, outdir)
  for (const [folder, source] of Object.entries(ENTRIES)) {
    const to = (file: string) => specifier(folder, `types/${file}`)
    writeFileSync(join(outdir, folder, 'index.d.ts'), `import '${to(WORKSPACE)}'\nexport * from '${to(source)}'\n`)
    if (folder === '.') continue
    const exports = { types: './index.d.ts', default: './index.js' }
    const manifest = { name: `@tackle/${folder}`, version, private: true, type: 'module', exports }
    writeFileSync(join(outdir, folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)
  }
}

/** Keeps the declarations that the entries reach, with imports between our packages made relative. */
function writeDeclarations(root: string, outdir: string): void {
  const emitted = join(outdir, 'all-types')
  const tsc = join(root, 'node_modules/typescript/bin/tsc')
  execFileSync(process.execPath, [tsc, '-p', join(root, 'scripts/tsconfig.types.json'), '--outDir', emitted], {
    stdio: ['ignore', 2, 2],
  })

  const reached = new Set([...Object.values(ENTRIES), WORKSPACE])
  for (const source of reached) {
    const name = source.replace(/\.ts$/, '.d.ts')
    const text = readFileSync(join(emitted, name), 'utf8').replace(IMPORT, (imported) => {
      const [, folder, entry = 'index'] = /^@tackle\/([^/]+)(?:\/(.+))?$/.exec(imported) ?? []
      const target = folder ? `${folder}/src/${entry}.ts` : posix.join(posix.dirname(source), imported)
      reached.add(target)
      return specifier(posix.dirname(source), target)
    })
    mkdirSync(dirname(join(outdir, 'types', name)), { recursive: true })
    writeFileSync(join(outdir, 'types', name), text)
  }
  rmSync(emitted, { recursive: true })
}

function specifier(fromFolder: string, source: string): string {
  return `./${posix.relative(fromFolder, source)}`.replace(/^\.\/(?=\.)/, '').replace(/\.ts$/, '.js')
}
