import { cpSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { tempWorkspace } from '@tackle/testkit'
import { BIN } from './command.ts'

/** The built command outside the checkout, where it has no extras until they are added. */
export function installedCopy(t) {
  const checkout = dirname(dirname(BIN))
  const { path } = tempWorkspace(t)
  for (const name of ['dist', 'presets', 'package.json']) cpSync(join(checkout, name), path(name), { recursive: true })
  symlinkSync(join(checkout, 'node_modules'), path('node_modules'), 'junction')
  return path('dist/tackle.cjs')
}
