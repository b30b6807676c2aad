import { Limits } from '@tackle/http/limits'
import * as z from 'zod'

export const Config = Limits.extend({
  maxOutputTokens: z.number().int().min(1).default(32_000).describe('The longest reply, thinking included.'),
})

export type Config = z.output<typeof Config>
