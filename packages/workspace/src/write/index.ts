import type { Agent } from '@tackle/host'
import { noteSeen } from '../seen.ts'
import type { WorkspaceParts } from '../service.ts'
import { journalOf } from '../undo/journal.ts'
import type { Caller, ChangeResult, FileChange } from './changes.ts'
import { commit } from './commit.ts'
import { exclusively } from './lock.ts'
import { Plan } from './plan.ts'

export async function planChanges(parts: WorkspaceParts, changes: readonly FileChange[], agent: Agent): Promise<Plan> {
  const plan = new Plan(parts.boundary, parts.formats, agent.session)
  for (const change of changes) await plan.add(change)
  return plan
}

export function makeChanges(
  parts: WorkspaceParts,
  changes: readonly FileChange[],
  { agent, signal }: Caller,
): Promise<ChangeResult[]> {
  return exclusively(parts.home, async () => {
    const { steps, results } = await planChanges(parts, changes, agent)
    signal?.throwIfAborted()
    commit(steps, journalOf(agent, parts.home))
    for (const { path, sighting } of steps) if (sighting) noteSeen(agent.session, path.real, sighting)
    return results
  })
}
