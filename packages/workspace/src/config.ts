import { messageOf } from '@tackle/plumbing'
import { DEFAULT_FALLBACKS, encodingNamed } from '@tackle/text'
import * as z from 'zod'

const Encoding = z.string().superRefine((label, context) => {
  try {
    encodingNamed(label)
  } catch (error) {
    context.addIssue({ code: 'custom', message: messageOf(error) })
  }
})

const FileRule = z.lazy(() =>
  z.strictObject({
    glob: z.string().min(1).describe('The files that the rule is for. Without a slash, a name at any depth.'),
    encoding: Encoding.optional().describe('The encoding of new and all-ASCII files; it also settles doubtful ones.'),
    lineEnd: z.enum(['lf', 'crlf']).optional().describe('The line end of new files, and of those that have none yet.'),
  }),
)

export const Config = z.strictObject({
  confine: z.boolean().default(false).describe('Keep file tools inside the working folder, as `--confine` does.'),
  readOnly: z.boolean().default(false).describe('Refuse every call that may write or run a command.'),
  protect: z
    .array(z.string().trim().min(1))
    .default([])
    .describe("Globs of more files that hold secrets, beside .env files, private keys and tackle's own config."),
  fallbackEncodings: z
    .array(Encoding)
    .default([...DEFAULT_FALLBACKS])
    .describe('The encodings to try for a file that is not UTF-8. The most plausible wins, and the first on a tie.'),
  files: z.array(FileRule).default([]).describe('Encodings and line ends by glob. Later rules override earlier ones.'),
})

export type Config = z.output<typeof Config>
