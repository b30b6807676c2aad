import * as z from 'zod'

/** What write_file and edit_file both return. */
export const Written = z.object({
  path: z.string(),
  action: z.string().describe('created, updated or unchanged'),
  encoding: z.string().optional(),
  bytes: z.number(),
  lines: z.object({ before: z.number(), after: z.number() }).optional().describe('Of an overwrite'),
  diff: z.string(),
})

/** The path, with its encoding unless that is UTF-8. */
export function withEncoding({ path, encoding = 'utf-8' }: z.output<typeof Written>): string {
  return encoding === 'utf-8' ? path : `${path} (${encoding})`
}

export function withWarning(text: string, warning: string | undefined): string {
  return warning ? `${text}\n[Warning: ${warning}]` : text
}
