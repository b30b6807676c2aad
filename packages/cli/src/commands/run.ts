import type { AgentOptions, Answer, Context, Question, TurnResult } from '@tackle/host'
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags, withChat } from '../flags.ts'
import { oneLine, print, printError, printJson, report } from '../output.ts'
import { describeEvent, describeUsage } from '../progress.ts'
import { composeMessage } from '../script/message.ts'
import type { OutputSchema } from '../script/output-schema.ts'
import { Refusals } from '../script/refusals.ts'

const VERBOSE_RESULT_LINES = 20

interface RunFlags extends Flags {
  check?: string
  file?: string[]
  outputSchema?: string
  strict?: boolean
  timeout?: number
}

export function run({ timeout, ...flags }: RunFlags, prompt = ''): Promise<number> {
  const deadline = timeout === undefined ? undefined : AbortSignal.timeout(Math.ceil(timeout * 1000))
  return interruptible(async (interruption) => {
    const signal = deadline ? AbortSignal.any([interruption, deadline]) : interruption
    const code = await perform(flags, prompt, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error
      return EXIT.failed
    })
    if (code !== EXIT.done && deadline?.aborted) {
      printError(`Stopped at the time limit of ${timeout} s. Continue the session, or raise --timeout.`)
    }
    return code
  })
}

async function perform(runFlags: RunFlags, prompt: string, signal: AbortSignal): Promise<number> {
  const { file: files = [], outputSchema, strict, check, ...flags } = runFlags
  const schema = outputSchema === undefined ? undefined : await loadSchema(outputSchema)
  const refusals = strict ? new Refusals() : undefined
  const message = await composeMessage(prompt, files, signal)
  const plugin = {
    apply(ctx: Context) {
      schema?.enforce(ctx)
      refusals?.watch(ctx)
    },
  }
  const plugins: AgentOptions['plugins'] = schema || refusals ? [{ id: 'run-flags', plugin }] : []
  if (check) plugins.push({ id: '--check', plugin: await import('@tackle/hooks'), config: { check } })

  return withChat({ answer: refuse, ...agentOptions(flags), plugins }, async (chat) => {
    const { session } = chat.agent
    session.subscribe((event) => {
      if (flags.json) printJson(event, 0)
      if (flags.json && event.type !== 'warning') return
      const text = describeEvent(event, flags.verbose ? VERBOSE_RESULT_LINES : 0)
      if (text) report(text)
    })
    // A slash command takes only its own line, so what is attached goes to the model beside it.
    const [first, ...attached] = message
    const isCommand = prompt.startsWith('/') && first !== undefined && attached.length > 0
    if (isCommand) chat.agent.queue(attached)
    const ending = await chat.perform(isCommand ? [first] : message, signal)
    if ('output' in ending) {
      if (schema) throw new Error('That command asks no model, so --output-schema cannot be met. Leave it out.')
      if (flags.json) printJson(ending.output, 0)
      else print(ending.output.text)
      return EXIT.done
    }
    const { turn } = ending
    const misfit = turn.outcome === 'done' ? schema?.faultOf(turn.text) : undefined
    const error = turn.error ?? misfit ?? refusals?.describe()
    if (turn.outcome === 'done' && !misfit && !flags.json) print(schema?.jsonIn(turn.text) ?? turn.text)
    if (error) printError(error)
    report(`${describeTurn(turn)}, session ${session.header.id}`)
    return turn.outcome === 'done' && !error ? EXIT.done : EXIT.failed
  })
}

async function loadSchema(file: string): Promise<OutputSchema> {
  const { OutputSchema } = await import('../script/output-schema.ts')
  return new OutputSchema(file)
}

function describeTurn({ outcome, steps, usage }: TurnResult): string {
  return `${outcome}: ${steps} ${steps === 1 ? 'step' : 'steps'}, ${describeUsage(usage)}`
}

function refuse({ text }: Question): Answer {
  report(`refused, with nobody to ask (--yes would approve it): ${oneLine(text, 200)}`)
  return { choice: 'no', note: 'Nobody is there to approve it: the user started this run without --yes.' }
}
