import { type Context, defineTool, type Tool } from '@tackle/host'
import { ownCommand } from '@tackle/plumbing'
import * as z from 'zod'
import { SHORT_CRON } from './short.ts'

const Arguments = z.object({
  action: z.enum(['add', 'list', 'remove', 'run']),
  id: z.string().optional().describe('For remove and run.'),
  when: z.string().optional().describe('"0 8 * * *", an ISO time, "in 20m" or "every 2h" (s, m, h, d).'),
  tz: z.string().optional().describe("Such as Asia/Shanghai. Default: this machine's."),
  prompt: z.string().optional().describe('The whole task for one run, which sees nothing of this chat.'),
  to: z.string().optional().describe('The destination that gets every answer.'),
})

const Value = z.object({
  id: z.string().optional(),
  next: z.array(z.string()).optional(),
  jobs: z
    .array(
      z.object({
        id: z.string(),
        when: z.string(),
        tz: z.string(),
        prompt: z.string(),
        to: z.string().optional(),
        next: z.string(),
      }),
    )
    .optional(),
  sessionId: z.string().optional(),
  answer: z.string().optional(),
  serverRunning: z.boolean(),
})

export type CronArguments = z.output<typeof Arguments>
export type CronValue = z.output<typeof Value>

export function cronTool(ctx: Context, timeoutMs: number): Tool {
  return defineTool({
    name: 'cron',
    description:
      'Schedule a prompt to run later or repeatedly, unattended. For a job that should speak only sometimes, ' +
      'leave "to" out and say in its prompt when to call message.',
    parameters: Arguments.shape,
    short: SHORT_CRON,
    groups: ['automation'],
    access: () => ({}),
    // A run has its own limit.
    timeoutMs: Infinity,
    output: { schema: Value, render: (args, value) => [{ type: 'text', text: render(args, value) }] },
    display: { title: ({ action, when, id }) => `${action} ${(action === 'add' ? when : id) ?? ''}`.trim() },
    async execute(args, exec) {
      const { perform } = await import('./actions.ts')
      return perform(args, ctx, exec, timeoutMs)
    },
  })
}

function render({ action }: CronArguments, { id, next = [], jobs = [], answer, serverRunning }: CronValue): string {
  const server = serverRunning
    ? 'A server is running for this folder.'
    : `No server is running for this folder. Jobs run only while "${ownCommand()} serve" does: tell the user.`
  if (action === 'add') return `Added the job ${id}. Next: ${next.join('; ')}.\n${server}`
  if (action === 'remove') return `Removed the job ${id}.`
  if (action === 'run') return `The job ${id} ran, and answered:\n${answer}`
  const lines = jobs.map(
    (job) => `${job.id} "${job.when}" (${job.tz}), next ${job.next}${job.to ? `, to ${job.to}` : ''}: ${job.prompt}`,
  )
  return lines.length > 0 ? [...lines, server].join('\n') : 'This folder has no jobs.'
}
