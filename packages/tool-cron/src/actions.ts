import { type Agent, type Context, type Execution, ToolError } from '@tackle/host'
import { claimAndRun } from './claim.ts'
import { listJobs } from './listing.ts'
import { localTime, parseSchedule, type Schedule, slotAfter, timeZoneNamed } from './schedule.ts'
import { JobStore } from './store.ts'
import type { CronArguments, CronValue } from './tool.ts'
import { createWorker } from './worker.ts'

const SHOWN_TIMES = 3

export async function perform(
  args: CronArguments,
  ctx: Context,
  exec: Execution,
  timeoutMs: number,
): Promise<CronValue> {
  const { agent, signal } = exec
  const store = new JobStore(ctx.preset)
  const serverRunning = store.isServed()
  if (args.action === 'list') return { jobs: listJobs(store, (text) => agent.warn(text)), serverRunning }
  if (ctx.workspace.readOnly || agent.isPlanning)
    throw new ToolError('denied', 'Jobs can only be listed in read-only mode.')
  if (args.action === 'add') {
    const { next, ...job } = planJob(args, ctx, agent)
    const delivery = job.to ? `, that answers to ${job.to}` : ''
    await requireYes(`add a job for "${job.when}", first at ${next[0]}${delivery}: ${job.prompt}`, args, exec)
    return { id: store.add(job).id, next, serverRunning }
  }
  const id = required(args, 'id')
  if (args.action === 'remove') {
    store.remove(id)
    return { id, serverRunning }
  }

  const job = store.get(id)
  await requireYes(`run the job ${id} now, under the preset ${job.settings.preset}: ${job.prompt}`, args, exec)
  const worker = createWorker({ ctx, present: agent, timeoutMs })
  const now = Date.now()
  const slot = { slot: now, claimedAt: now, trigger: 'manual' } as const
  const { status, reason, sessionId = '' } = await claimAndRun(job, slot, { store, worker, signal, now: Date.now })
  if (status !== 'ok') throw new Error(`The run ended as ${status}. ${reason}`)
  const end = agent.harness.sessions.peek(sessionId).lastEvent('turn_end')
  return { id, sessionId, answer: [end?.text, reason].filter(Boolean).join('\n\n'), serverRunning }
}

/** A job acts later and unseen. The question comes after the checks, so that nobody is asked in vain. */
async function requireYes(action: string, args: CronArguments, { id, agent, signal }: Execution): Promise<void> {
  const text = `cron wants to ${action}`
  const answer = await agent.ask({ text, call: { id, name: 'cron', args } }, signal)
  if (answer.choice !== 'no') return
  throw new ToolError('not_approved', `${text}\n${answer.note ?? 'The user said no.'}\nIt was not done.`)
}

function planJob(args: CronArguments, ctx: Context, agent: Agent) {
  const when = required(args, 'when')
  const prompt = required(args, 'prompt')
  const tz = timeZoneNamed(args.tz)
  const createdAt = Date.now()
  const schedule = parseSchedule(when, tz, createdAt)
  const to = args.to || undefined
  if (to) requireDestination(to, ctx, agent)
  const settings = { ...agent.harness.settings, agent: agent.id }
  const next = firstSlots(schedule, createdAt).map((time) => localTime(time, tz))
  return { when, tz, schedule, prompt, to, createdAt, settings, next }
}

function firstSlots(schedule: Schedule, now: number): number[] {
  const slots: number[] = []
  while (slots.length < SHOWN_TIMES) {
    const slot = slotAfter(schedule, slots.at(-1) ?? now)
    if (slot === undefined) break
    slots.push(slot)
  }
  return slots
}

function requireDestination(to: string, ctx: Context, agent: Agent): void {
  const message = ctx.tools.permitted(agent).find(({ name }) => name === 'message')
  const types = message ? ctx.tools.permittedParts(message.tool, agent) : []
  const configured = ctx.get('channels')?.configured ?? []
  const names = configured.filter(({ type }) => types.includes(type)).map(({ name }) => name)
  if (names.includes(to)) return
  const advice = names.length > 0 ? `Use one of: ${names.join(', ')}.` : 'There is none to use, so leave "to" out.'
  throw new ToolError('invalid_arguments', `"to" is not a destination that you may send to. ${advice}`)
}

function required(args: CronArguments, key: 'id' | 'when' | 'prompt'): string {
  const value = args[key]?.trim()
  if (!value) throw new ToolError('invalid_arguments', `The action ${args.action} needs "${key}".`)
  return value
}
