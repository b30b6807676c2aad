import type { Context } from '@tackle/host'
import { askUserTool, whyNotOffered } from './tool.ts'

export const name = 'tool-ask'
export const inject = ['tools']

export function apply(ctx: Context): void {
  const tool = askUserTool()
  ctx.tools.register(tool)
  ctx.tools.filter((candidate, agent) => (candidate === tool ? whyNotOffered(agent) : undefined))
}
