import { textOf } from '@tackle/host'
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags, withAgent } from '../flags.ts'
import { print, printJson, report } from '../output.ts'

export function call(flags: Flags, tool: string, args = '{}'): Promise<number> {
  return interruptible((signal) =>
    withAgent({ ...agentOptions({ ...flags, yes: true }), throwaway: true }, async (agent) => {
      const result = await agent.call(tool, args, { signal })
      if (flags.json)
        printJson(result.ok ? { ok: true, value: result.value ?? null } : { ok: false, error: result.error })
      else if (result.ok) print(textOf(result.content))
      else report(textOf(result.content))
      return result.ok ? EXIT.done : EXIT.failed
    }),
  )
}
