import type { Agent, Context } from '@tackle/host'
import { bounded, runShell } from './shell.ts'

/** How often a failed check sends the model back to work. It has to stay under the host's own bound. */
const MAX_CHECK_RETRIES = 5
const CHECK_SECONDS = 1800

/** Lets no turn end well until `command` exits 0. */
export function checkTurns(ctx: Context, command: string): void {
  const answers = new WeakMap<Agent, number>()
  ctx.on('turn/start', (agent) => void answers.delete(agent))
  ctx.on('turn/ending', async (agent, _answer, signal) => {
    if (agent.parent) return undefined
    const retries = answers.get(agent) ?? 0
    answers.set(agent, retries + 1)
    const withheld = ctx.models.keyVariables()
    const { failure, stdout, stderr } = await runShell(command, { agent, signal, withheld, seconds: CHECK_SECONDS })
    if (!failure) return undefined
    const report = [`The check \`${command}\` ${failure}.`, bounded(stdout), bounded(stderr)].filter(Boolean).join('\n')
    if (retries >= MAX_CHECK_RETRIES) throw new Error(`The model has had ${retries} more tries. ${report}`)
    agent.warn(`The check ${failure}, so the model goes on (${retries + 1} of ${MAX_CHECK_RETRIES}).`)
    return `${report}\nThe task is not done until it passes. Mend the cause.`
  })
}
