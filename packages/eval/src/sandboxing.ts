import { dirname } from 'node:path'
import { catalog } from '@tackle/catalog'
import type { AgentOptions } from '@tackle/host'
import { fileOfPreset, placesOf, resolvePreset } from '@tackle/host/internal'
import * as sandbox from '@tackle/sandbox'
import { checkSandbox } from '@tackle/sandbox/check'

export type Rows = NonNullable<AgentOptions['plugins']>

/** The row that sandboxes commands, or none where the sandbox cannot run. */
export async function sandboxRows(warn: (text: string) => void): Promise<Rows> {
  const availability = await checkSandbox()
  if (!availability.ok) {
    warn(`Commands and checks will run with no sandbox: ${availability.problem.replace(/, or use another.*/, '.')}`)
    return []
  }
  // Node is often under the home folder, which the sandbox hides, and tasks run their tests with it.
  return [{ id: 'eval-sandbox', plugin: sandbox, config: { readOnly: [dirname(process.execPath)] } }]
}

/** Whether the preset sets up a sandbox itself. `preset` is a harness's setting. */
export function hasOwnSandbox(preset: string, home: string | undefined): boolean {
  const { rows } = resolvePreset(fileOfPreset(preset, catalog), { catalog, home: placesOf({ home }).home })
  return rows.some(({ name, disabled }) => name === '@tackle/sandbox' && !disabled)
}
