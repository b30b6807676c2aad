import * as z from 'zod'

// A longer delay overflows a timer, which then fires at once.
const milliseconds = z
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1)

/** The config keys of a model adapter that govern waiting and retrying. */
export const Limits = z.strictObject({
  firstTokenTimeoutMs: milliseconds.default(600_000).describe('How long a model may take to start its reply.'),
  idleTimeoutMs: milliseconds.default(300_000).describe('How long a reply that has started may stay silent.'),
  maxRetries: z.number().int().min(0).default(5).describe('How often a request that failed is made again.'),
  retryDelayMs: milliseconds.default(500).describe('The wait before the first retry. It doubles with each.'),
  maxRetryDelayMs: milliseconds.default(60_000).describe('The longest wait. If a server asks for more, the run stops.'),
})

export type Limits = z.output<typeof Limits>
