import { Limits } from '@tackle/http/limits'
import * as z from 'zod'

export const Config = Limits.extend({
  maxOutputTokens: z
    .number()
    .int()
    .min(1)
    .optional()
    .describe("The longest reply, thinking included. Default: the model's."),
})

export type Config = z.output<typeof Config>
