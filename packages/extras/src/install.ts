import { writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Gpu } from './extra.ts'
import { extraFolder, IMPORTER } from './locate.ts'
import { type NpmOptions, runNpm } from './npm.ts'
import { replaceFolder, withStagingFolder } from './staging.ts'
import { type ExtraName, extraNamed } from './table.ts'

interface InstallOptions extends NpmOptions {
  gpu?: Gpu | undefined
  /** Runs once the extra is in place. If it fails, the install is taken back. */
  confirm?: (() => Promise<void>) | undefined
}

/** Installs an extra into `$TACKLE_HOME`. A failure or a cancel leaves what was there before. */
export async function installExtra(name: ExtraName, home: string, options: InstallOptions = {}): Promise<void> {
  const extra = extraNamed(name)
  const { gpu, onProgress } = options
  const manifest = { private: true, storeVersion: 1, gpu, dependencies: extra.packages({ gpu }) }
  const target = extraFolder(name, home)
  onProgress?.(`Installing ${extra.about}${gpu ? `, built for ${gpu}` : ` (about ${extra.megabytes} MB)`}.`)
  await withStagingFolder(dirname(target), async (staged) => {
    writeFileSync(join(staged, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)
    writeFileSync(join(staged, IMPORTER), 'module.exports = (url) => import(url)\n')
    await runNpm(['install', ...(extra.omitOptional ? ['--omit=optional'] : [])], staged, options)
    await replaceFolder(target, staged, options.confirm)
  })
}
