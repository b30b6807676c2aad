import { type Agent, ToolError } from '@tackle/host'

export interface Limits {
  maxDepth: number
  maxRunning: number
  maxPerTurn: number
}

/** The agent, its parent, and so on up to the one that the user talks to. */
export function lineageOf(agent: Agent): Agent[] {
  return agent.parent ? [agent, ...lineageOf(agent.parent)] : [agent]
}

/**
 * Counts one more subagent against the limits of the caller's whole tree, and returns its release.
 * Past a limit it refuses: waiting for a place could deadlock on ancestors that hold the others.
 */
export function claimPlace(caller: Agent, { maxDepth, maxRunning, maxPerTurn }: Limits): () => void {
  const lineage = lineageOf(caller)
  const root = lineage.at(-1) ?? caller
  const tally = root.session.state('tool-sessions.tally', () => ({ turn: 0, started: 0, running: 0 }))
  // A session that is driven by calls alone, as over MCP, has no turns: each burst of calls counts as one.
  if (root.busy ? tally.turn !== root.session.turn : tally.running === 0) tally.started = 0
  tally.turn = root.session.turn

  if (lineage.length > maxDepth) {
    throw new ToolError('denied', `Subagents may nest to a depth of ${maxDepth} (maxDepth). Do the task yourself.`)
  }
  if (tally.started >= maxPerTurn) {
    throw new ToolError('denied', `This turn has had its ${maxPerTurn} subagents (maxPerTurn). Do the task yourself.`)
  }
  if (tally.running >= maxRunning) {
    const advice = 'Start fewer at a time, or do the task yourself.'
    throw new ToolError('denied', `At most ${maxRunning} subagents may run at once (maxRunning). ${advice}`)
  }
  tally.started++
  tally.running++
  return () => void tally.running--
}
