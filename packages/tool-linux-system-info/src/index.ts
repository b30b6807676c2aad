import { type Context, defineTool } from '@tackle/host'
import * as z from 'zod'
import { SystemInfo } from './schema.ts'
import { SHORT_SYSTEM_INFO } from './short.ts'
import { gaugesView } from './view.ts'

export const name = 'tool-linux-system-info'
export const inject = ['tools']
export const Config = z.strictObject({})

const tool = defineTool({
  name: 'linux_system_info',
  description:
    'Read the OS, kernel, CPU, memory, cgroup limits and disk space of the Linux machine ' +
    'that this harness runs on, never a remote one. Load average is not CPU usage; usagePercent is. ' +
    'Fields can be missing (null); issues says why a group failed.',
  short: SHORT_SYSTEM_INFO,
  parameters: {},
  readOnly: true,
  isConcurrencySafe: () => true,
  timeoutMs: 10_000,
  output: { schema: SystemInfo },
  display: { title: () => 'this machine', view: (_args, info) => gaugesView(info) },
  async execute(_args, exec) {
    const { collectSystemInfo } = await import('./collect.ts')
    return collectSystemInfo(exec.agent.session.header.cwd, exec.signal)
  },
})

export function apply(ctx: Context): void {
  if (process.platform === 'linux') ctx.tools.register(tool)
  else ctx.tools.unavailable(tool.name, `it works on Linux only, and this platform is ${process.platform}.`)
}
