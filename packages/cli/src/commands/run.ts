import { type Answer, ConfigError, type Question } from '@tackle/host'
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags, withChat } from '../flags.ts'
import { oneLine, print, printError, printJson, report } from '../output.ts'
import { describeEvent, describeUsage } from '../progress.ts'
import { readPipedInput } from '../stdin.ts'

const VERBOSE_RESULT_LINES = 20

export async function run(flags: Flags, prompt = ''): Promise<number> {
  const message = [prompt, await readPipedInput(prompt === '')].filter((part) => part.trim()).join('\n\n')
  if (message === '') throw new ConfigError('there is no task. Give one: tackle run "fix the failing test"')

  return interruptible((signal) =>
    withChat({ answer: refuse, ...agentOptions(flags) }, async (chat) => {
      const { agent } = chat
      agent.session.subscribe((event) => {
        if (flags.json) printJson(event, 0)
        if (flags.json && event.type !== 'warning') return
        const text = describeEvent(event, flags.verbose ? VERBOSE_RESULT_LINES : 0)
        if (text) report(text)
      })
      const ending = await chat.perform(message, signal)
      if ('output' in ending) {
        if (flags.json) printJson(ending.output, 0)
        else print(ending.output.text)
        return EXIT.done
      }
      const { outcome, text, error, steps, usage } = ending.turn
      if (outcome === 'done' && !flags.json) print(text)
      if (error) printError(error)
      const count = `${steps} ${steps === 1 ? 'step' : 'steps'}`
      report(`${outcome}: ${count}, ${describeUsage(usage)}, session ${agent.session.header.id}`)
      return outcome === 'done' ? EXIT.done : EXIT.failed
    }),
  )
}

function refuse({ text }: Question): Answer {
  report(`refused, with nobody to ask (--yes would approve it): ${oneLine(text, 200)}`)
  return { choice: 'no', note: 'Nobody is there to approve it: the user started this run without --yes.' }
}
