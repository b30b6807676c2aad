import { DEMO_PROMPT, demoOptions } from '@tackle/catalog'
import { type Agent, ConfigError } from '@tackle/host'
import { messageOf, ownCommand } from '@tackle/plumbing'
import { App } from '../chat/app.ts'
import { offerWayIn } from '../chat/offer.ts'
import { EXIT_COMMAND } from '../chat/slash.ts'
import { offerTrust } from '../chat/trust.ts'
import { COMMANDS } from '../command-list/index.ts'
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags, withAgent, withChat } from '../flags.ts'
import { report, reserveStdout } from '../output.ts'
import { readPipedInput } from '../stdin.ts'

const DEMO_RESULT_LINES = 12
const VERBOSE_RESULT_LINES = 200

export async function chat({ watch, ...flags }: Flags & { watch?: boolean }, message = ''): Promise<number> {
  // "tackle --preset minimal tools" arrives here, since it starts with a flag.
  if (COMMANDS.some(({ usage }) => usage.split(' ')[0] === message)) {
    throw new ConfigError(`"${message}" is a command, not a message. Put the command first, and its flags after it.`)
  }
  const hasTerminal = process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb'
  if (!hasTerminal) return message.trim() ? runAsTask(flags, message, 'the message') : withoutTerminal(flags)

  const isPresetChosen = flags.preset !== undefined || Boolean(process.env.TACKLE_PRESET)
  if (!isPresetChosen && !(await offerTrust(flags))) return EXIT.interrupted
  const options = { ...agentOptions(flags), commands: [EXIT_COMMAND], takesPresetPaths: true, hasUser: true }
  const settings = { watch, firstMessage: message.trimEnd(), resultLines: flags.verbose ? VERBOSE_RESULT_LINES : 0 }
  const outcome = await withChat(options, async (opened, runtime) => {
    return modelProblem(opened.agent, flags) ?? new App(runtime, opened, settings).run()
  })
  if (typeof outcome === 'number') return outcome

  let choice = 'quit'
  const code = await interruptible(async (signal) => {
    choice = await offerWayIn(outcome, signal)
    return EXIT.done
  })
  if (choice === 'demo') return showDemo(flags)
  if (choice === 'quit') return code
  const setupCode = await (await import('./setup.ts')).setup({ baseUrl: flags.baseUrl })
  return setupCode === EXIT.done ? chat({ watch, ...flags }, message) : setupCode
}

async function showDemo({ cwd }: Flags): Promise<number> {
  const options = { ...agentOptions({ cwd }), ...(await demoOptions()) }
  const settings = { resultLines: DEMO_RESULT_LINES }
  return withChat(options, (opened, runtime) => new App(runtime, opened, settings).run(DEMO_PROMPT))
}

async function withoutTerminal(flags: Flags): Promise<number> {
  reserveStdout()
  const problem = await withAgent({ ...agentOptions(flags), throwaway: true }, (agent) => modelProblem(agent, flags))
  const task = problem ? '' : await readPipedInput(false)
  if (task.trim()) return runAsTask(flags, task, 'the piped input')
  const advice = problem ?? `For one task, use: ${ownCommand()} run "PROMPT"`
  report(`${advice}\nThere is no terminal to chat in, so here is the demo.\n`)
  return (await import('./demo.ts')).demo({ cwd: flags.cwd })
}

async function runAsTask(flags: Flags, task: string, source: string): Promise<number> {
  reserveStdout()
  report(`There is no terminal to chat in, so ${source} is done as one task, as by "tackle run".`)
  return (await import('./run.ts')).run(flags, task)
}

/** Why the agent cannot chat. A model that was asked for by name gets its error, not an offer of something else. */
function modelProblem(agent: Agent, flags: Flags): string | undefined {
  try {
    agent.checkModel()
    return undefined
  } catch (error) {
    if (flags.model) throw error
    return messageOf(error).replace(/^./, (first) => first.toUpperCase())
  }
}
