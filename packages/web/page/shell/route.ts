import { useEffect, useState } from 'preact/hooks'

export const TABS = ['chat', 'inspector', 'tools', 'jobs'] as const

export interface Route {
  tab: (typeof TABS)[number] | 'setup'
  /** The session on show. */
  id?: string | undefined
}

export function linkTo({ tab, id }: Route): string {
  return id ? `#/${tab}/${id}` : `#/${tab}`
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash)
  useEffect(() => addEventListener('hashchange', () => setHash(location.hash)), [])
  const [, tab, id] = hash.split('/')
  return { tab: [...TABS, 'setup' as const].find((known) => known === tab) ?? 'chat', id }
}
