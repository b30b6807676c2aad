import { DEMO_PROMPT, demoOptions } from '@tackle/catalog'
import { stripControls } from '@tackle/text'
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags, withAgent } from '../flags.ts'
import { print, printError, printJson } from '../output.ts'
import { describeEvent } from '../progress.ts'

const RESULT_LINES = 60

export async function demo({ cwd, json }: Flags): Promise<number> {
  const options = { ...agentOptions({ cwd }), ...(await demoOptions()) }
  return interruptible((signal) =>
    withAgent(options, async (agent) => {
      const turn = agent.send(DEMO_PROMPT, { signal })
      for await (const event of turn) {
        const text = describeEvent(event, RESULT_LINES)
        if (json) printJson(event, 0)
        else if (text) print(stripControls(event.type === 'result' ? `${text}\n\n` : text))
      }
      const { outcome, text, error } = await turn.result
      if (error) printError(error)
      else if (!json) print(text)
      return outcome === 'done' ? EXIT.done : EXIT.failed
    }),
  )
}
