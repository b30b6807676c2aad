import type { Guard, ResultHook, Session, Tool, ToolCall } from '@tackle/host'
import { levelsOf, type Policy } from '../policy.ts'
import { DEFAULT_LOOP_LIMITS, type LoopConfig } from '../schema.ts'
import { fingerprint, RepeatTracker } from './tracker.ts'

type Limits = typeof DEFAULT_LOOP_LIMITS

interface Watch {
  limits: Limits
  tracker: RepeatTracker
  /** The ids of calls that the guard has blocked, until their results pass. */
  blocked: Set<string>
}

const ADVICE = 'Do something else, or tell the user what is in the way.'

/** The guard and the result hook that together warn of a loop, block it and end it. */
export function detectLoops(policies: readonly Policy[], tools: () => Tool[]): { guard: Guard; onResult: ResultHook } {
  function watchOf({ agent, parentId }: ToolCall): Watch | undefined {
    // Only a model's own calls count. Code that it runs may repeat a call on purpose, and so may a program.
    if (parentId !== undefined || !agent.busy) return undefined
    return ofThisTurn(agent.session, () => {
      const limits = limitsOf(policies, agent.id)
      return limits && { limits, tracker: new RepeatTracker(limits.historySize), blocked: new Set() }
    })
  }

  const guard: Guard = (call) => {
    const watch = watchOf(call)
    const count = watch?.tracker.predict(fingerprint(call)) ?? 0
    if (!watch || count < watch.limits.criticalThreshold) return undefined
    watch.blocked.add(call.id)
    return { kind: 'deny', reason: `${call.name} was blocked as a loop: ${describe(count)}. ${ADVICE}` }
  }

  const onResult: ResultHook = (call, result) => {
    const watch = watchOf(call)
    if (!watch) return undefined
    const { limits, tracker, blocked } = watch
    const tool = tools().find(({ name }) => name === call.name)
    if (result.ok && tool?.isWaiting?.(call.args, result.value)) return undefined
    const wasBlocked = blocked.delete(call.id)
    const count = wasBlocked ? tracker.repeat(fingerprint(call)) : tracker.record(fingerprint(call), result.content)
    if (count >= limits.globalCircuitBreakerThreshold) {
      call.agent.stop(`Loop detection ended the run at ${call.name}: ${describe(count)}. Give the agent a way forward.`)
    }
    if (wasBlocked || count < limits.warningThreshold) return undefined
    const text = `\n<notice>This looks like a loop: ${describe(count)}. ${ADVICE}</notice>`
    return { ...result, content: [...result.content, { type: 'text', text }] }
  }

  return { guard, onResult }
}

/** A new message from the user starts the count afresh. */
function ofThisTurn(session: Session, create: () => Watch | undefined): Watch | undefined {
  const state = session.state<{ turn?: number; watch?: Watch }>('policy.loops', () => ({}))
  if (state.turn !== session.turn) Object.assign(state, { turn: session.turn, watch: create() })
  return state.watch
}

/** A file's settings override the preset's, and in each an agent's override the global ones. */
function limitsOf(policies: readonly Policy[], agentId: string | undefined): Limits | undefined {
  const levels = policies.flatMap((policy) => levelsOf(policy, agentId))
  const given: LoopConfig = Object.assign({}, ...levels.map((level) => level.loopDetection))
  if (!given.enabled) return undefined
  // A default gives way to a raised threshold before it, which would otherwise never be reached.
  const after = (lower: number, key: keyof Limits) => given[key] ?? Math.max(DEFAULT_LOOP_LIMITS[key], lower + 1)
  const warningThreshold = after(0, 'warningThreshold')
  const criticalThreshold = after(warningThreshold, 'criticalThreshold')
  return {
    historySize: given.historySize ?? DEFAULT_LOOP_LIMITS.historySize,
    warningThreshold,
    criticalThreshold,
    globalCircuitBreakerThreshold: after(criticalThreshold, 'globalCircuitBreakerThreshold'),
  }
}

function describe(count: number): string {
  return `${count} calls in a row repeated the same arguments with no new result`
}
