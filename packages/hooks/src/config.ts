import * as z from 'zod'

export const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'] as const
export type HookEvent = (typeof EVENTS)[number]

/** Other harnesses have these. They restrict nothing here, so a pasted mapping need not stop the start. */
export const UNSUPPORTED_EVENTS = ['Notification', 'SessionEnd', 'PreCompact', 'SubagentStart', 'SubagentStop'] as const

const Hook = z.lazy(() =>
  z.strictObject({
    type: z.literal('command').default('command').describe('Only commands are supported.'),
    command: z.string().trim().min(1).describe('A shell command, which gets the event as JSON on stdin.'),
    timeout: z.number().positive().max(86_400).default(60).describe('In seconds.'),
    statusMessage: z.string().optional().describe('Accepted, and not shown.'),
  }),
)

const Group = z.lazy(() =>
  z.strictObject({
    matcher: z.string().nullish().describe('Tool names between "|", or a regular expression. Default: every tool.'),
    hooks: z.array(Hook).describe('They run in turn.'),
  }),
)

const Groups = z.array(Group).nullish()
const ignored = z.unknown().optional().describe('Accepted with a warning, and never run.')

export const Config = z.strictObject({
  hooks: z
    .strictObject({
      SessionStart: Groups.describe("Before a session's first turn, and the first after a resume."),
      UserPromptSubmit: Groups.describe('Before the model gets a message.'),
      PreToolUse: Groups.describe('Before a call. Any failure denies it.'),
      PostToolUse: Groups.describe('After a call that succeeded.'),
      Stop: Groups.describe('When the model has answered.'),
      ...Object.fromEntries(UNSUPPORTED_EVENTS.map((event) => [event, ignored])),
    })
    .nullish()
    .describe('Commands to run, by event.'),
  check: z.string().trim().min(1).optional().describe('A command that has to exit 0 before a turn ends, as `--check`.'),
})

export type Config = z.output<typeof Config>
