import type { CatalogEntry } from '@tackle/host/internal'

/** The plugins that limit an agent, and how their config combines when a preset extends several others. */
export const LIMITS: Record<string, CatalogEntry['limits']> = {
  workspace: { confine: true, readOnly: true, protect: 'always-both' },
  policy: { allow: 'same', profile: 'same', list: 'both', enabled: true },
  approval: { allow: 'both', ask: 'always-both' },
  sandbox: { network: false },
  hooks: { hooks: 'always-both' },
}
