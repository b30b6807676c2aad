import * as z from 'zod'

// A longer delay overflows a timer, which then fires at once.
const milliseconds = z
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1)

/** The config keys of a model adapter that govern waiting and retrying, with no defaults. */
export const LimitOverrides = z
  .strictObject({
    firstTokenTimeoutMs: milliseconds.describe('How long a model may take to start its reply.'),
    idleTimeoutMs: milliseconds.describe('How long a reply that has started may stay silent.'),
    maxRetries: z.number().int().min(0).describe('How often a request that failed is made again.'),
    retryDelayMs: milliseconds.describe('The wait before the first retry. It doubles with each.'),
    maxRetryDelayMs: milliseconds.describe('The longest wait. If a server asks for more, the request is not retried.'),
  })
  .partial()

const { shape } = LimitOverrides

/** The same keys with their defaults: the `Config` of an adapter. */
export const Limits = z.strictObject({
  firstTokenTimeoutMs: shape.firstTokenTimeoutMs.unwrap().default(600_000),
  idleTimeoutMs: shape.idleTimeoutMs.unwrap().default(300_000),
  maxRetries: shape.maxRetries.unwrap().default(5),
  retryDelayMs: shape.retryDelayMs.unwrap().default(500),
  maxRetryDelayMs: shape.maxRetryDelayMs.unwrap().default(60_000),
})

export type Limits = z.output<typeof Limits>
export type LimitOverrides = z.output<typeof LimitOverrides>
