import { serveEditor } from '@tackle/acp'
import { claimStdout } from '@tackle/mcp/server'
import manifest from '../../../../package.json' with { type: 'json' }
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags } from '../flags.ts'
import { report } from '../output.ts'

export async function acp({ setup, ...flags }: Flags & { setup?: boolean }): Promise<number> {
  // An editor signs in by adding this flag to the command that it has.
  if (setup) return (await import('./setup.ts')).setup({ baseUrl: flags.baseUrl })
  // Before any plugin loads, since one may print as it is imported.
  const output = claimStdout()
  if (process.stdin.isTTY) report('Serving ACP on stdin and stdout, for an editor to start. Ctrl-D ends it.')
  return interruptible(async (signal) => {
    await serveEditor(agentOptions(flags), { input: process.stdin, output, signal, version: manifest.version })
    return EXIT.done
  })
}
