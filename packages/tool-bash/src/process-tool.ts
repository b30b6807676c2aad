import { defineTool, type Tool, ToolError } from '@tackle/host'
import * as z from 'zod'
import type { Job } from './job.ts'
import { budgetBeside, ProcessResult, render, titleOf } from './result.ts'
import { fingerprintOf, type Setup } from './setup.ts'
import { ShellHolder } from './shell-holder.ts'

const WAIT_ADVICE = 'If it ends by itself, the action wait returns then.'

export function processTool(setup: Setup): Tool {
  return defineTool({
    name: 'process',
    description:
      'Manage background jobs. poll gives the status and new output; wait does so when the job ends. write sends data to stdin. kill stops a job and its children.',
    parameters: {
      action: z.enum(['list', 'poll', 'wait', 'write', 'kill']),
      id: z.int().optional(),
      timeout_ms: z.number().positive().optional(),
      data: z.string().optional().describe('Sent as is, so end a line with \\n. Empty closes stdin'),
    },
    // A job may be a shell or an interpreter, so its input counts as a command.
    access: ({ action, data }) =>
      action === 'write' && data ? { command: data, ...(setup.wrapper() && { sandboxed: true }) } : {},
    timeoutMs: Infinity,
    isWaiting: ({ action }, { jobs }) => (action === 'poll' || action === 'wait') && jobs.some((job) => job.running),
    output: { schema: ProcessResult, render: (_args, value) => [{ type: 'text', text: render(value) }] },
    display: {
      title: ({ action, id }) => (id === undefined ? action : `${action} ${id}`),
      view({ action }, value) {
        const [job] = value.jobs
        if (action === 'list' || !job) return undefined
        const ending = !job.running && { exitCode: job.exitCode }
        return { kind: 'terminal', command: job.command, output: render(value), ...ending }
      },
    },

    async execute({ action, id, data, timeout_ms }, exec) {
      const { shells, notes } = await ShellHolder.of(exec.agent.session).open(fingerprintOf(setup))
      if (action === 'list') {
        const jobs = [...shells.jobs.values()]
        const lines = jobs.map((job) => `${job.describe()}: ${titleOf(job.status.command)}`)
        const output = lines.join('\n') || 'There are no jobs.'
        return { output, truncated: false, notes, jobs: jobs.map((job) => job.status) }
      }

      const job = findJob(shells.jobs, id, notes)
      if (action === 'write') {
        if (data === undefined) throw new ToolError('invalid_arguments', 'write needs data, the text to send.')
        job.write(data)
        notes.push(`${data ? 'Sent' : 'Closed its input'}. ${job.describe()}.`)
        return { output: '', truncated: false, notes, jobs: [job.status] }
      }

      const { pollWaitMs, maxTimeoutMs } = setup.config
      const limit = (usual: number) => Math.min(timeout_ms ?? usual, maxTimeoutMs)
      if (action === 'kill') await job.kill()
      else if (action === 'wait') await job.wait('end', limit(maxTimeoutMs), exec.signal)
      else await job.wait('output', limit(pollWaitMs), exec.signal)
      notes.push(job.status.running ? `${job.describe()}. ${WAIT_ADVICE}` : `${job.describe()}.`)
      const { text, truncated } = job.read(budgetBeside(notes, exec.maxResultBytes))
      return { output: text, truncated, notes, jobs: [job.status] }
    },
  })
}

function findJob(jobs: ReadonlyMap<number, Job>, id: number | undefined, notes: string[]): Job {
  const job = id === undefined ? undefined : jobs.get(id)
  if (job) return job
  const problem = id === undefined ? 'This action needs the id of a job.' : `There is no job ${id}.`
  const known = jobs.size > 0 ? `The jobs are: ${[...jobs.keys()].join(', ')}.` : 'This session has no jobs.'
  throw new ToolError('invalid_arguments', [problem, known, ...notes].join(' '))
}
