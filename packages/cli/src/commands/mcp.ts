import type { Agent, Answerer } from '@tackle/host'
import { answerForClient, claimStdout, serve } from '@tackle/mcp/server'
import { EXIT, interruptible } from '../exit.ts'
import { agentOptions, type Flags, withAgent } from '../flags.ts'
import { report } from '../output.ts'

export function mcp(flags: Flags): Promise<number> {
  // Before any plugin loads, since one may print as it is imported.
  const output = claimStdout()
  let served: Agent | undefined
  const answer: Answerer = (question) => answerForClient(question, served)
  return interruptible((signal) =>
    withAgent({ ...agentOptions(flags), throwaway: true, answer }, async (agent) => {
      served = agent
      if (process.stdin.isTTY) report('Serving MCP on stdin and stdout, for a client to start. Ctrl-D ends it.')
      await serve(agent, { input: process.stdin, output, signal })
      return EXIT.done
    }),
  )
}
