import { ConfigError, type Context } from '@tackle/host'
import { logIn, logOut } from '@tackle/mcp/login'
import { messageOf, ownCommand } from '@tackle/plumbing'
import { openBrowser } from '@tackle/web'
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags, withAgent } from '../flags.ts'
import { printWarning, report } from '../output.ts'

export function login({ open = true, ...flags }: Flags & { open?: boolean }, name: string): Promise<number> {
  const show = ({ href }: URL) => {
    report(`To log in to "${name}", open this address in a browser on this machine:\n${href}`)
    if (open) void openBrowser(href)
  }
  return interruptible((signal) =>
    withPreset(flags, name, async (ctx) => {
      await logIn(ctx, name, { show, signal }).catch((cause) => {
        if (cause instanceof ConfigError) throw cause
        const advice = 'If the server takes a token or a fixed client, give it under headers or oauth.'
        throw new Error(`the login to "${name}" failed: ${messageOf(cause)}. ${advice}`, { cause })
      })
      report(`Logged in to "${name}". In an open chat, type /reload.`)
    }),
  )
}

export function logout(flags: Flags, name: string): Promise<number> {
  return withPreset(flags, name, (ctx) => {
    report(logOut(ctx, name) ? `Logged out of "${name}".` : `There was no login to "${name}".`)
  })
}

/** Runs `work` as a plugin of the preset would. */
async function withPreset(flags: Flags, name: string, work: (ctx: Context) => void | Promise<void>): Promise<number> {
  let context: Context | undefined
  const apply = (ctx: Context) => {
    context = ctx
  }
  const plugins = [{ id: 'mcp-login', plugin: { inject: ['preset'], apply } }]
  const onWarning = (text: string) => {
    // The advice to log in to this very server is of no use here.
    if (!text.includes(`"${ownCommand()} mcp login ${name}"`)) printWarning(text)
  }
  await withAgent({ ...agentOptions(flags), throwaway: true, plugins, onWarning }, () => context && work(context))
  return EXIT.done
}
