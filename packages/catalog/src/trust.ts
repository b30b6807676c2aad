import type { HarnessOptions } from '@tackle/host'
import { placesOf, reviewProject, type TrustReview } from '@tackle/host/internal'
import { catalog } from './catalog.ts'

/** What the project of a working folder would run, or undefined if it has no such files. It runs none of them. */
export function reviewTrust(options: Pick<HarnessOptions, 'cwd' | 'home'>): Promise<TrustReview | undefined> {
  const { cwd, home } = placesOf(options)
  return reviewProject(cwd, { home, catalog })
}
