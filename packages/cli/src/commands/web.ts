import { once } from 'node:events'
import type { Runtime } from '@tackle/runtime'
import { openBrowser, startWebServer } from '@tackle/web'
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags } from '../flags.ts'
import { print, report } from '../output.ts'

export type WebFlags = Flags & { port?: number; open: boolean }

/** Starts work beside the page, and gives what ends it. */
type Beside = (runtime: Runtime) => Promise<() => Promise<void>>

export function web(flags: WebFlags): Promise<number> {
  return hostPage(flags)
}

export function hostPage({ port, open, ...flags }: WebFlags, beside?: Beside): Promise<number> {
  return interruptible(async (signal) => {
    const server = await startWebServer({ ...agentOptions(flags), port })
    const stop = await beside?.(server.runtime).catch(async (error) => {
      await server.close()
      throw error
    })
    print(server.url)
    report('Keep this address to yourself: it lets anyone on this machine act as you. Ctrl-C stops the server.')
    if (open) {
      void openBrowser(server.url).then(
        (opened) => opened || report('No browser could be opened. Use the address above.'),
      )
    }
    if (!signal.aborted) await once(signal, 'abort')
    await stop?.()
    await server.close()
    return EXIT.done
  })
}
