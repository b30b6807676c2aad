import { once } from 'node:events'
import { openBrowser, startWebServer } from '@tackle/web'
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags } from '../flags.ts'
import { print, report } from '../output.ts'

export function web({ port, open, ...flags }: Flags & { port?: number; open: boolean }): Promise<number> {
  return interruptible(async (signal) => {
    const server = await startWebServer({ ...agentOptions(flags), port })
    print(server.url)
    report('Keep this address to yourself: it lets anyone on this machine act as you. Ctrl-C stops the server.')
    if (open) {
      void openBrowser(server.url).then(
        (opened) => opened || report('No browser could be opened. Use the address above.'),
      )
    }
    if (!signal.aborted) await once(signal, 'abort')
    await server.close()
    return EXIT.done
  })
}
