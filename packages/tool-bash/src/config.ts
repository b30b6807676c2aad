import * as z from 'zod'

const DEFAULT_TIMEOUT_MS = 120_000
/** The longest that a timer can wait. */
const milliseconds = z
  .int()
  .positive()
  .max(2 ** 31 - 1)

export const Config = z
  .strictObject({
    shell: z
      .string()
      .min(1)
      .optional()
      .describe('bash, sh, dash, ash, pwsh or powershell, or the absolute path of one. Default: the best one found.'),
    jobs: z.boolean().default(false).describe('Adds the process tool, which lists, polls, feeds and kills jobs.'),
    timeoutMs: milliseconds.default(DEFAULT_TIMEOUT_MS).describe('The timeout of a command that names none.'),
    maxTimeoutMs: milliseconds.default(600_000).describe('The longest timeout of a command; a longer one is lowered.'),
    pollWaitMs: milliseconds.default(3000).describe('How long a poll waits when a job has no new output.'),
    maxFileBytes: z
      .int()
      .positive()
      .default(16 * 1024 * 1024)
      .describe('The most that is saved of the output of one command or job.'),
  })
  .refine(({ timeoutMs, maxTimeoutMs }) => timeoutMs <= maxTimeoutMs || timeoutMs === DEFAULT_TIMEOUT_MS, {
    path: ['timeoutMs'],
    error: 'it is above maxTimeoutMs. Lower it, or raise that too.',
  })

export type Config = z.output<typeof Config>
