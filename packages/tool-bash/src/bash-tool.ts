import { defineTool, type Tool } from '@tackle/host'
import * as z from 'zod'
import { describeShell } from './description.ts'
import { CommandResult, render, titleOf } from './result.ts'
import type { Setup } from './setup.ts'
import { SHORT_BASH } from './short.ts'

export function bashTool(setup: Setup): Tool {
  const { timeoutMs, maxTimeoutMs } = setup.config
  let work: typeof import('./command.ts') | undefined
  return defineTool({
    name: 'bash',
    aliases: ['exec'],
    description: (tools) => describeShell(setup.program, tools, setup.wrapper()?.summary),
    short: SHORT_BASH,
    parameters: {
      command: z.string().refine((text) => !text.includes('\0'), 'a command cannot hold a NUL character'),
      timeout_ms: z
        .number()
        .positive()
        .optional()
        .describe(`Default ${Math.min(timeoutMs, maxTimeoutMs)}, at most ${maxTimeoutMs}`),
      background: z.boolean().optional().describe('Return a job id at once; for servers and long work'),
      restart: z.boolean().optional().describe('Start from a fresh shell'),
    },
    argumentAliases: { command: ['cmd'], background: ['run_in_background', 'is_background'] },
    access: ({ command }) => ({ command, ...(setup.wrapper() && { sandboxed: true }) }),
    // A command has a timeout of its own, after which the call still succeeds.
    timeoutMs: Infinity,
    output: { schema: CommandResult, render: (_args, value) => [{ type: 'text', text: render(value) }] },
    display: {
      title: ({ command }) => titleOf(command),
      view: ({ command }, value) => ({
        kind: 'terminal',
        command,
        output: render(value),
        ...(value.id === undefined && { exitCode: value.exitCode }),
      }),
    },
    async execute(args, exec) {
      work ??= await import('./command.ts')
      return work.runCommand(setup, args, exec)
    },
  })
}
