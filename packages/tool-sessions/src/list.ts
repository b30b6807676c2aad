import type { Agent } from '@tackle/host'
import * as z from 'zod'

export const Listing = z.lazy(() =>
  z.object({
    sessions: z.array(
      z.object({
        id: z.string(),
        title: z.string(),
        updatedAt: z.string(),
        current: z.boolean(),
        parentId: z.string().optional(),
        problem: z.string().optional(),
      }),
    ),
    more: z.boolean(),
  }),
)

type Listing = z.output<typeof Listing>

export function listSessions({ harness, session }: Agent, limit: number): Listing {
  const sessions: Listing['sessions'] = []
  for (const summary of harness.sessions.list()) {
    if (sessions.length === limit) return { sessions, more: true }
    sessions.push({ ...summary, current: summary.id === session.header.id })
  }
  return { sessions, more: false }
}

export function renderListing({ sessions, more }: Listing): string {
  if (sessions.length === 0) return 'This folder has no stored sessions.'
  const lines = sessions.map(({ id, title, updatedAt, current, parentId, problem }) =>
    [
      id,
      `${updatedAt.slice(0, 16)}Z`,
      current && '(this one)',
      parentId && `(subagent of ${parentId})`,
      problem ?? title,
    ]
      .filter(Boolean)
      .join('  '),
  )
  return [...lines, ...(more ? ['[There are older ones: raise limit.]'] : [])].join('\n')
}
