import { type Agent, type Context, type Filter, textOf } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import type { Outcome, Worker } from './claim.ts'
import { localTime } from './schedule.ts'
import type { Job } from './store.ts'

/** Fits the ten pieces of the narrowest destination. */
const MAX_DELIVERED_BYTES = 9000
const MAX_NAMED_REFUSALS = 5

interface WorkerParts {
  ctx: Context
  /** The agent whose policy is in force now. No run may call what it may not. */
  present: Agent
  timeoutMs: number
}

/** Runs each job in a fresh session with nobody to ask. */
export function createWorker({ ctx, present, timeoutMs }: WorkerParts): Worker {
  const limits: Filter = (tool, _agent, part) => {
    if (tool.name === 'cron') return 'a scheduled run cannot schedule'
    return ctx.tools.whyHidden(tool, present, part)
  }
  const plugin = { inject: ['tools'], apply: ({ tools }: Context) => void tools.filter(limits) }

  async function report(job: Job, problem: string, agent = present): Promise<void> {
    const text = `The job ${job.id} ("${job.when}") failed: ${problem}`
    ctx.preset.warn(text)
    const failure = await deliver(agent, job, text)
    if (failure && job.to) ctx.preset.warn(`That could not be reported: ${failure}`)
  }

  return {
    report,
    async run(job, onSession, signal) {
      // The server's policy and agent must not stand in for the creator's, since they may add tools.
      const { policy = null, agent: id = null } = job.settings
      const agent = await ctx.agents.open({
        ...job.settings,
        policy,
        agent: id,
        plugins: [{ id: 'scheduled-run', plugin }],
      })
      try {
        agent.checkModel()
        onSession(agent.session.header.id)
        const { answer, failure, refusals } = await takeTurn(agent, job, timeoutMs, signal)
        if (failure) {
          if (!signal.aborted) await report(job, [failure, refusals].filter(Boolean).join('\n'), agent)
          return { status: 'failed', reason: failure }
        }
        return await deliverAnswer(agent, job, answer, refusals)
      } finally {
        await agent.close()
      }
    },
  }
}

async function takeTurn(agent: Agent, job: Job, timeoutMs: number, signal: AbortSignal) {
  const delivery = job.to
    ? 'Your final answer is sent to the user.'
    : 'Nobody reads your final answer: to tell the user something, call message.'
  const now = localTime(Date.now(), job.tz)
  agent.inject(`This is a scheduled run, at ${now}. Do the task now. Nobody can answer a question. ${delivery}`)

  const timeout = new AbortController()
  const timer = setTimeout(() => timeout.abort(), timeoutMs)
  const turn = agent.send(job.prompt, { signal: AbortSignal.any([signal, timeout.signal]) })
  const titles = new Map<string, string>()
  const refused = new Set<string>()
  for await (const event of turn) {
    if (event.type === 'call') titles.set(event.id, `${event.name} ${event.title ?? ''}`.trim())
    if (event.type !== 'result' || !['denied', 'not_approved'].includes(event.error?.code ?? '')) continue
    refused.add(titles.get(event.id) ?? event.name)
  }
  clearTimeout(timer)

  const { outcome, text, error } = await turn.result
  const cancelled = timeout.signal.aborted ? `It was stopped at its limit of ${timeoutMs / 1000} s.` : 'It was stopped.'
  const named = [...refused].slice(0, MAX_NAMED_REFUSALS).join('; ')
  return {
    answer: text,
    failure: outcome === 'done' ? undefined : (error ?? cancelled),
    refusals:
      named && `The job ${job.id} was refused these calls: ${named}. Allow them in its preset if it needs them.`,
  }
}

async function deliverAnswer(agent: Agent, job: Job, answer: string, refusals: string): Promise<Outcome> {
  const text = [job.to && (answer.trim() || 'Done.'), refusals].filter(Boolean).join('\n\n')
  const failure = text ? await deliver(agent, job, text) : undefined
  if (!failure || !job.to) return { status: 'ok', reason: refusals || undefined }
  const reason = `Its answer was not delivered: ${failure}`
  agent.warn(reason)
  return { status: 'failed', reason }
}

/** Through `message`, so that the policy holds. With no `to`, that picks the only destination. Gives what went wrong. */
async function deliver(agent: Agent, { to }: Job, text: string): Promise<string | undefined> {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_DELIVERED_BYTES))
  const rest = read < text.length ? `\n[The rest is in the session ${agent.session.header.id}.]` : ''
  try {
    const result = await agent.call('message', { to, text: text.slice(0, read) + rest })
    return result.ok ? undefined : textOf(result.content)
  } catch (error) {
    return messageOf(error)
  }
}
