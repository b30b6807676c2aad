import { hasExtra } from '@tackle/extras'
import type { Context } from '@tackle/host'
import { expandTilde, ownCommand } from '@tackle/plumbing'
import type {} from '@tackle/tool-web'
import type {} from '@tackle/workspace'
import * as z from 'zod'
import { Browsers } from './browsers.ts'
import { findBrowser } from './find-browser.ts'
import { browserTool, readOnlyGuard } from './tool.ts'

export const name = 'tool-browser'
export const inject = ['tools', 'preset', 'models', 'workspace']
export const Config = z.strictObject({
  executable: z.string().optional().describe('The path of Chrome, Chromium or Edge. Default: the one installed.'),
  headless: z.boolean().default(true).describe('False shows the window.'),
  allowPrivate: z
    .array(z.string().regex(/^[\w.:[\]-]+(\/\d+)?$/, 'give a host, an address or a CIDR range, such as localhost:3000'))
    .default([])
    .describe('Loopback and private hosts that pages may reach, beside those that tool-web allows.'),
  timeoutMs: z.int().min(1).default(60_000).describe('The time for one action.'),
})

export function apply(ctx: Context, config: z.output<typeof Config>): void {
  const { tools, preset } = ctx
  const executable = config.executable ? expandTilde(config.executable) : findBrowser()
  if (!hasExtra('browser', preset.home)) {
    tools.unavailable('browser', `its driver is not installed. Run "${ownCommand()} add browser".`)
    return
  }
  if (!executable) {
    const advice = 'Install one, or set "executable" in the row "tool-browser".'
    tools.unavailable('browser', `no Chrome, Chromium or Edge was found. ${advice}`)
    return
  }
  const browsers = new Browsers(() => {
    const allowPrivate = [...config.allowPrivate]
    ctx.emit('web/allow-private', allowPrivate)
    const hiddenVariables = ctx.models.keyVariables()
    return { home: preset.home, executable, headless: config.headless, allowPrivate, hiddenVariables }
  })
  ctx.effect(() => () => browsers.closeAll())
  const tool = browserTool(browsers, config.timeoutMs)
  tools.register(tool)
  tools.guard(readOnlyGuard(tool, ctx.workspace.readOnly))
}
