import { useEffect, useState } from 'preact/hooks'

export const TABS = ['chat', 'inspector', 'tools'] as const

export interface Route {
  tab: (typeof TABS)[number]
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
  return { tab: TABS.find((known) => known === tab) ?? 'chat', id }
}
