import * as z from 'zod'

export const DEFAULT_HEAD_LIMIT = 200
const MAX_PATTERN_LENGTH = 2000

const text = z.string().optional()
const flag = z.boolean().optional()
const amount = z.int().min(0).optional()

export const parameters = {
  pattern: z.string().min(1).max(MAX_PATTERN_LENGTH),
  path: text,
  glob: text,
  type: text,
  output_mode: z.enum(['content', 'files', 'count']).optional(),
  ignore_case: flag,
  literal: flag,
  multiline: flag,
  context: amount,
  before: amount,
  after: amount,
  head_limit: amount,
  offset: amount,
  include_ignored: flag,
}

export type Arguments = z.output<z.ZodObject<typeof parameters>>

const Line = z.object({ line: z.number(), text: z.string(), isContext: z.boolean().optional() })

const MatchedFile = z.lazy(() =>
  z.object({
    path: z.string(),
    encoding: z.string().optional().describe('Where it is not UTF-8'),
    lines: z.array(Line).optional().describe('In content mode'),
    count: z.number().optional().describe('Matching lines, in count mode'),
  }),
)

export const Found = z.lazy(() =>
  z.object({
    files: z.array(MatchedFile),
    nextOffset: z.number().optional().describe('The offset of the next page, if there is one'),
    notes: z.array(z.string()).describe('What was skipped or cut'),
  }),
)

export type Line = z.output<typeof Line>
export type MatchedFile = z.output<typeof MatchedFile>
export type Found = z.output<typeof Found>
