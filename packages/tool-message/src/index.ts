import type {} from '@tackle/channels'
import type { Context } from '@tackle/host'
import type {} from '@tackle/workspace'
import { messageTool } from './tool.ts'

export const name = 'tool-message'
export const inject = ['tools', 'channels', 'workspace']

export function apply(ctx: Context): void {
  if (ctx.channels.configured.length === 0) {
    ctx.tools.unavailable(
      'message',
      'no destination is configured. Add one under "destinations" in the row "channels".',
    )
    return
  }
  const tool = messageTool(ctx)
  ctx.tools.register(tool)
  ctx.tools.guard((call) => {
    const isReadOnly = ctx.workspace.readOnly || call.agent.isPlanning
    return call.tool === tool && isReadOnly
      ? { kind: 'deny', reason: 'No message is sent in read-only mode.' }
      : undefined
  })
}
