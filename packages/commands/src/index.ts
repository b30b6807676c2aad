import type { Context } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import * as z from 'zod'
import { findCommandFiles } from './discover.ts'

export const name = 'commands'
export const inject = ['commands', 'preset', 'workspace']
export const Config = z.strictObject({})

export async function apply(ctx: Context): Promise<void> {
  const { preset, workspace } = ctx
  const leaveOut = (path: string, error: unknown) =>
    preset.warn(`The command ${path} is left out: ${messageOf(error)}.`)
  for (const file of findCommandFiles(preset.home, workspace, leaveOut)) {
    const { markdownCommand } = await import('./command.ts')
    try {
      ctx.commands.register(markdownCommand(file, workspace))
    } catch (error) {
      leaveOut(file.path, error)
    }
  }
}
