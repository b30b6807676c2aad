import { join } from 'node:path'
import type { Execution } from '@tackle/host'
import { hintsFor } from './hints.ts'
import { Job } from './job.ts'
import { Excerpt } from './output/excerpt.ts'
import { OutputFile } from './output/file.ts'
import { LineDecoder } from './output/lines.ts'
import { Progress } from './output/progress.ts'
import { budgetBeside, type CommandResult, describeEnding } from './result.ts'
import { fingerprintOf, type Setup } from './setup.ts'
import type { Ending } from './shell/shell.ts'
import type { ShellOptions } from './shell/start.ts'
import { ShellHolder } from './shell-holder.ts'
import type { Shells } from './shells.ts'

interface CommandArguments {
  command: string
  timeout_ms?: number | undefined
  background?: boolean | undefined
  restart?: boolean | undefined
}

interface Call {
  setup: Setup
  exec: Execution
  shells: Shells
  options: ShellOptions
  notes: string[]
}

/** Does the work of one `bash` call. */
export async function runCommand(setup: Setup, args: CommandArguments, exec: Execution): Promise<CommandResult> {
  const { session } = exec.agent
  const { shells, notes } = await ShellHolder.of(session).open(fingerprintOf(setup))
  if (args.restart) {
    await shells.reset()
    notes.push("The shell was restarted afresh in the session's folder.")
  }
  const wrapper = setup.wrapper()
  const options: ShellOptions = {
    program: setup.program,
    cwd: session.header.cwd,
    hiddenVariables: setup.hiddenVariables(),
    fallbackEncodings: setup.fallbackEncodings,
    wrap: wrapper && ((launch, pipes) => wrapper.wrap(launch, pipes, session)),
  }
  const call = { setup, exec, shells, options, notes }
  const limit = (timeoutMs: number) => Math.min(timeoutMs, setup.config.maxTimeoutMs)
  return args.background
    ? startJob(call, args.command, args.timeout_ms && limit(args.timeout_ms))
    : runInShell(call, args.command, limit(args.timeout_ms ?? setup.config.timeoutMs))
}

async function runInShell(call: Call, command: string, timeoutMs: number): Promise<CommandResult> {
  const { setup, exec, shells, options } = call
  let file: OutputFile | undefined
  const fullText = () => (file ??= outputFile(call, 'running.txt'))
  const decoder = new LineDecoder(setup.fallbackEncodings)
  const excerpt = new Excerpt(exec.maxResultBytes, (text) => fullText().append(text))
  const progress = new Progress(exec.progress, () => decoder.peek())
  let hints: string[] = []
  const add = (text: string) => {
    if (hints.length === 0) hints = hintsFor(text, { seesHome: !options.wrap })
    excerpt.add(text)
    progress.add(text)
  }

  const onOutput = (chunk: Buffer) => add(decoder.push(chunk))
  const { ending, notes: shellNotes } = await shells.run(command, options, { onOutput, timeoutMs, signal: exec.signal })
  add(decoder.end())
  progress.flush()

  const notes = [...endingNotes(ending, timeoutMs), ...hints, ...call.notes, ...shellNotes]
  const { text, truncated } = excerpt.render(budgetBeside(notes, exec.maxResultBytes), () => {
    fullText().keep()
    return fullText().describe()
  })
  const cwd = shells.cwd ?? options.cwd
  return { output: text, truncated, notes, ...ending, cwd, ...(file && { outputFile: file.path }) }
}

async function startJob(call: Call, command: string, timeoutMs: number | undefined): Promise<CommandResult> {
  const { setup, exec, shells, options } = call
  const { fallbackEncodings } = setup
  const job = await shells.startJob(options, exec.signal, (id, shell) => {
    return new Job({ id, command, shell, timeoutMs, fallbackEncodings, log: outputFile(call, `job-${id}.txt`) })
  })
  const { id, exitCode, signal, timedOut } = job.status
  const canPoll = exec.agent.permittedTools().some(({ name }) => name === 'process')
  const next = canPoll
    ? `Use process with id ${id}: wait for its end, or poll its output.`
    : `Its output and exit code go to ${job.logPath}`
  const notes = [...call.notes, `Job ${id} is running. ${next}`]
  const cwd = shells.cwd ?? options.cwd
  return { output: '', truncated: false, notes, exitCode, signal, timedOut, cwd, id, outputFile: job.logPath }
}

function outputFile({ setup, exec }: Call, name: string): OutputFile {
  return new OutputFile(join(setup.outputFolder(exec.agent.session), name), setup.config.maxFileBytes)
}

function endingNotes(ending: Ending, timeoutMs: number): string[] {
  if (ending.exitCode === 0) return []
  const advice = ending.timedOut ? ` The limit was ${timeoutMs / 1000} s: raise timeout_ms, or use background.` : ''
  return [`The command ${describeEnding(ending)}.${advice}`]
}
