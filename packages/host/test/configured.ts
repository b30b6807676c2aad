import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { tempWorkspace } from '@tackle/testkit'

/** A workspace whose home has this config.yml. */
export function configured(t, config, workspace = tempWorkspace(t)) {
  mkdirSync(workspace.home, { recursive: true })
  writeFileSync(join(workspace.home, 'config.yml'), typeof config === 'string' ? config : JSON.stringify(config))
  return workspace
}
