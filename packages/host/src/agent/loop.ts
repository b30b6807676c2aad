import { messageOf } from '@tackle/plumbing'
import { ModelError } from '../errors.ts'
import { type Content, noUsage, textOf } from '../messages.ts'
import type { ModelReply } from '../models/adapter.ts'
import { markCopies } from '../replies/copies.ts'
import { askAgain, type Fault } from '../replies/faults.ts'
import { hearReply } from '../replies/hear.ts'
import type { TurnResult } from '../session/events.ts'
import type { Agent } from './agent.ts'
import { Continuation } from './continuation.ts'
import { TurnEnding } from './ending.ts'
import { fallBack } from './fallback.ts'
import { PartialReply } from './partial-reply.ts'
import { type PendingCall, settleReply } from './reply.ts'
import { startStopwatch } from './stopwatch.ts'

/** How often hooks may have one failed request made again. */
const MAX_RECOVERIES = 8

interface Step {
  text: string
  calls: PendingCall[]
  stopReason: ModelReply['stopReason']
  stopDetail: string | undefined
  fault: Fault | undefined
}

/** Runs one turn: ask the model, run its calls, and repeat until it answers. A retry has no message. */
export async function runTurn(agent: Agent, message: Content[] | undefined, signal: AbortSignal): Promise<TurnResult> {
  const { session } = agent
  agent.turnUsage = noUsage()
  const turnEnding = new TurnEnding(agent)
  const answer = new Continuation(agent)
  const partial = new PartialReply(session, message ? '' : session.history.stoppedText)
  let steps = 0
  let faultsInRow = 0
  let ending: Pick<TurnResult, 'outcome' | 'text' | 'error'> | undefined
  try {
    agent.stopReason = undefined
    await agent.preamble.log(message, signal)
    while (!ending) {
      signal.throwIfAborted()
      if (steps === agent.maxSteps)
        throw new Error(`Stopped at the limit of ${steps} step(s). Continue the session, or raise --max-steps.`)
      await agent.inbox.flush(signal)
      const step = await takeStep(agent, ++steps, signal)
      await runCalls(agent, step.calls, signal)
      if (agent.stopReason !== undefined) throw new Error(agent.stopReason)
      faultsInRow = step.fault ? faultsInRow + 1 : 0
      if (step.fault) {
        askAgain(agent, step.fault, faultsInRow)
        continue
      }
      const text = answer.completedBy(step)
      if (text === undefined) continue
      if (step.calls.length > 0 || step.stopReason === 'pause' || agent.inbox.messages.length > 0) continue
      if (step.stopReason === 'refusal') {
        throw new Error(['The model refused to answer.', step.stopDetail, text].filter(Boolean).join(' '))
      }
      if (await turnEnding.isPutOff(text, signal)) continue
      ending = { outcome: 'done', text }
    }
  } catch (error) {
    ending = signal.aborted
      ? { outcome: 'cancelled', text: '' }
      : { outcome: 'failed', text: '', error: messageOf(error) }
  }

  partial.finish(ending.outcome !== 'done')
  return session.endTurn({ ...ending, usage: { ...agent.turnUsage }, steps })
}

async function takeStep(agent: Agent, step: number, signal: AbortSignal): Promise<Step> {
  const { mount } = agent
  await mount.notify('request/before', agent, signal)
  for (let recoveries = 0; ; recoveries++) {
    try {
      return await requestReply(agent, step, signal)
    } catch (error) {
      if (signal.aborted || !(error instanceof ModelError) || recoveries === MAX_RECOVERIES) throw error
      if (error.contextWindow) agent.contextWindow = error.contextWindow
      if (await mount.ctx.serial('request/error', agent, error, signal)) continue
      if (await fallBack(agent, error)) return takeStep(agent, step, signal)
      throw error
    }
  }
}

async function requestReply(agent: Agent, step: number, signal: AbortSignal): Promise<Step> {
  const { session } = agent
  const { context, callIds } = session.history
  const { messages, resetAt } = session.history.request
  if (!context) throw new Error('The session has no system text yet.')
  session.emit({ type: 'step_start', step })
  const elapsed = startStopwatch()
  let firstTokenMs: number | undefined
  const { system, tools, model } = context
  const reply = await hearReply(agent, {
    system,
    tools,
    messages,
    resetAt,
    signal,
    onDelta(kind, text) {
      firstTokenMs ??= elapsed()
      session.emit({ type: 'delta', kind, text })
    },
  })

  const { content, calls } = settleReply(reply, callIds, agent.mount.tools)
  const { stopReason, stopDetail, usage = noUsage(), fault, sentText } = reply
  const durationMs = elapsed()
  // Servers refuse a conversation with an empty reply in it.
  if (content.length > 0) {
    session.append({ type: 'assistant', content, sentText, model, stopReason, usage, durationMs, firstTokenMs })
  }
  return { text: textOf(content), calls, stopReason, stopDetail, fault }
}

/** The agent's call queue decides which of the calls overlap. All have ended before a failure to log one is passed on. */
async function runCalls(agent: Agent, calls: PendingCall[], signal: AbortSignal): Promise<void> {
  const { tools } = agent.mount
  const marked = markCopies(calls, (name) => tools.findMeant(name)?.tool.readOnly === true)
  const outcomes = await Promise.allSettled(marked.map((call) => tools.execute({ ...call, agent, signal })))
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
}
