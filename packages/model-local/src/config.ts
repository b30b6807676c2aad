import * as z from 'zod'

export const Config = z.strictObject({
  contextWindow: z.int().min(512).default(8192).describe('In tokens. A model that was trained on fewer gets those.'),
  temperature: z.number().min(0).max(2).default(0).describe('At 0 the likeliest token is always taken.'),
  threads: z.int().min(1).optional().describe('Default: one for each core that is idle when the model loads.'),
  cacheMb: z.int().min(0).default(2000).describe('Disk space for evaluated prompts that are kept between runs.'),
})
export type Config = z.output<typeof Config>
