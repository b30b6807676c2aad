import type { Context } from '@tackle/host'
import { normalize } from './names.ts'
import type { Policy } from './policy.ts'

/** Makes the named agents known, and gives each its instructions. A policy file's entry adds to the preset's. */
export function declareAgents({ preset, prompt }: Context, policies: readonly Policy[]): void {
  const entriesOf = (id: string) => policies.flatMap(({ agents }) => agents.get(normalize(id)) ?? [])
  const lastEntries = new Map(policies.flatMap(({ agents }) => [...agents]))
  for (const { id, where } of lastEntries.values()) {
    const latest = (key: 'description' | 'model') => entriesOf(id).findLast((entry) => entry[key])?.[key]
    preset.declareAgent({ id, where, description: latest('description'), model: latest('model') })
  }
  prompt.section(({ id = '' }) =>
    entriesOf(id)
      .flatMap(({ instructions }) => instructions ?? [])
      .join('\n\n'),
  )
}
