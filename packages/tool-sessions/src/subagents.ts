import { type Agent, type Execution, type SessionOptions, ToolError } from '@tackle/host'
import { ownCommand } from '@tackle/plumbing'
import * as z from 'zod'
import { claimPlace, type Limits, lineageOf } from './limits.ts'
import { Usage } from './status.ts'

export const Reply = z.object({
  id: z.string().nullable().describe('Null when the session was not stored.'),
  answer: z.string(),
  usage: Usage,
})

export type Reply = z.output<typeof Reply>

interface Errand {
  session: SessionOptions
  /** Tells the other agent who is asking. */
  notice: string
  message: string
}

/** Runs a task in a new session, under the caller's limits. */
export function spawn(exec: Execution, limits: Limits, task: string, agent: string | undefined): Promise<Reply> {
  return runErrand(exec, limits, {
    session: { agent },
    notice: 'You are a subagent. The agent that gave you this task sees only your last message, so make it complete.',
    message: task,
  })
}

/** Runs one more turn of a stored session, under both its own limits and the caller's. */
export function send(exec: Execution, limits: Limits, id: string, message: string): Promise<Reply> {
  const caller = exec.agent
  const log = caller.harness.sessions.peek(id)
  const { header } = log
  if (lineageOf(caller).some(({ session }) => session.header.id === header.id)) {
    throw new Error(`${header.id} is this session or one that is waiting for it. Say it in your answer instead.`)
  }
  // Under any other caller it would lose the limits that it has from its parent.
  if (header.parentId && header.parentId !== caller.session.header.id) {
    throw new ToolError('denied', `${header.id} is a subagent of ${header.parentId}, which alone may send to it.`)
  }
  requireSameSettings(header.id, log.lastEvent('settings'), caller.harness.settings)

  // It keeps its own model, since a policy may limit that one and its conversation is not for another provider.
  const context = log.lastEvent('context')
  const model = context?.model === caller.model?.label ? {} : { model: context?.model, baseUrl: context?.baseUrl }
  return runErrand(exec, limits, {
    session: { resume: header.id, ...model },
    notice: `The next message is from the agent of session ${caller.session.header.id}, not from the user.`,
    message,
  })
}

async function runErrand(exec: Execution, limits: Limits, errand: Errand): Promise<Reply> {
  const release = claimPlace(exec.agent, limits)
  let child: Agent | undefined
  try {
    child = await exec.agent.harness.openSession({ ...errand.session, parent: exec.agent })
    child.checkModel()
    exec.agent.session.record('sessions/subagent', { version: 1, callId: exec.id, id: child.session.header.id })
    child.inject(errand.notice)
    child.session.subscribe((event) => {
      if (event.type === 'call') exec.progress(`${[event.name, event.title].join(' ').trim()}\n`)
      if (event.type === 'warning') exec.agent.warn(`In a subagent: ${event.text}`)
    })
    const { outcome, text, error, usage } = await child.send(errand.message, { signal: exec.signal }).result
    const { id } = child.session.header
    if (outcome !== 'done') throw new Error(`The session ${id} gave no answer: ${error ?? 'it was cancelled.'}`)
    return { id: child.session.isStored ? id : null, answer: text, usage }
  } finally {
    release()
    await child?.close()
  }
}

type Settings = Agent['harness']['settings']

function requireSameSettings(id: string, theirs: Settings | undefined, ours: Settings): void {
  if (!theirs) throw new ToolError('denied', `The session ${id} has no record of its settings, so it cannot be run.`)
  const differences = (['preset', 'policy', 'confine'] as const)
    .filter((key) => theirs[key] !== ours[key])
    .map((key) => `${key}: ${theirs[key] ?? 'none'} there, ${ours[key] ?? 'none'} here`)
  if (differences.length === 0) return
  const advice = `The user can continue it with: ${ownCommand()} --resume ${id}`
  throw new ToolError('denied', `The session ${id} has other settings (${differences.join('; ')}). ${advice}`)
}
