import { setImmediate as breathe } from 'node:timers/promises'
import { ToolError } from '@tackle/host'
import { noteSeen } from '../seen.ts'
import type { WorkspaceParts } from '../service.ts'
import { journalOf } from '../undo/journal.ts'
import type { Caller, ChangeResult, FileChange } from './changes.ts'
import { commit } from './commit.ts'
import { exclusively } from './lock.ts'
import { Plan } from './plan.ts'

const CHANGES_PER_BREATH = 100

export async function planChanges(
  parts: WorkspaceParts,
  changes: readonly FileChange[],
  { agent, signal }: Caller,
): Promise<Plan> {
  const plan = new Plan(parts.boundary, parts.formats, agent.session, signal)
  for (const [i, change] of changes.entries()) {
    if ((i + 1) % CHANGES_PER_BREATH === 0) await breathe(undefined, { signal })
    await plan.add(change)
  }
  return plan
}

export function makeChanges(
  parts: WorkspaceParts,
  changes: readonly FileChange[],
  { agent, signal }: Caller,
): Promise<ChangeResult[]> {
  // The door goes by what a tool declares, and this holds for one that declares too little.
  if (agent.isPlanning) throw new ToolError('denied', 'No file may change until the user accepts a plan.')
  const warn = (text: string) => agent.warn(text)
  return exclusively(parts.home, warn, async () => {
    const { steps, results } = await planChanges(parts, changes, { agent, signal })
    signal?.throwIfAborted()
    await commit(steps, journalOf(agent, parts.home), signal)
    for (const { path, sighting } of steps) if (sighting) noteSeen(agent.session, path.real, sighting)
    return results
  })
}
