import * as z from 'zod'
import type { OutputBudget } from './output/excerpt.ts'
import type { Ending } from './shell/shell.ts'

const MAX_RESULT_LINES = 10_000
const MAX_TITLE_LENGTH = 200
/** For what the host and its hooks put round a result, as after a cancel. */
const MARGIN = { bytes: 400, lines: 4 }

const ending = {
  exitCode: z.number().nullable().describe('null if a signal ended it, or it is still running'),
  signal: z.string().nullable(),
  timedOut: z.boolean(),
}
const shown = {
  output: z.string().describe('stdout and stderr'),
  truncated: z.boolean(),
  notes: z.array(z.string()),
}

export const CommandResult = z.lazy(() =>
  z.object({
    ...shown,
    ...ending,
    cwd: z.string(),
    outputFile: z.string().optional(),
    id: z.number().optional().describe('of a background job'),
  }),
)
export type CommandResult = z.output<typeof CommandResult>

const JobStatus = z.lazy(() => z.object({ id: z.number(), command: z.string(), running: z.boolean(), ...ending }))
export type JobStatus = z.output<typeof JobStatus>

export const ProcessResult = z.object({ ...shown, jobs: z.array(JobStatus) })
export type ProcessResult = z.output<typeof ProcessResult>

/** The output, then each note on a line of its own. */
export function render({ output, notes }: { output: string; notes: string[] }): string {
  const lines = [...(output ? [output.replace(/\n$/, '')] : []), ...notes.map((note) => `[${note}]`)]
  return lines.join('\n') || '[No output.]'
}

/** What the notes leave for the output. */
export function budgetBeside(notes: string[], maxResultBytes: number): OutputBudget {
  const text = notes.map((note) => `[${note}]\n`).join('')
  return {
    bytes: maxResultBytes - MARGIN.bytes - Buffer.byteLength(text),
    lines: MAX_RESULT_LINES - MARGIN.lines - text.split('\n').length,
  }
}

export function describeEnding({ exitCode, signal, timedOut }: Ending): string {
  if (timedOut) return `timed out and was stopped with ${signal}`
  return signal ? `was ended by ${signal}` : `ended with exit code ${exitCode}`
}

/** The start of a command, on one line. */
export function titleOf(command: string): string {
  const whole = command.trim()
  const start = whole.slice(0, MAX_TITLE_LENGTH).replace(/[\r\n].*/s, '')
  return start === whole ? whole : `${start.toWellFormed()} …`
}
