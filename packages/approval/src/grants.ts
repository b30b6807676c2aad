import type { Agent } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import { changeGrants, type Grant, includesGrant, readGrants } from './store.ts'

/** The remembered answers: a session's in its state, and a folder's in `$TACKLE_HOME`. */
export class Grants {
  private readonly home: string
  private readonly folder: string
  private hasWarned = false

  constructor(home: string, folder: string) {
    this.home = home
    this.folder = folder
  }

  of(agent: Agent): Grant[] {
    return [...ofSession(agent), ...this.ofFolder(agent)]
  }

  add(agent: Agent, grants: Grant[], scope: 'session' | 'always'): void {
    const withNew = (kept: Grant[]) => [...kept, ...grants.filter((grant) => !includesGrant(kept, grant))]
    try {
      if (scope === 'always') return void changeGrants(this.home, this.folder, withNew)
    } catch (error) {
      agent.warn(`The answer holds for this session only, since it could not be stored: ${messageOf(error)}`)
    }
    ofSession(agent).push(...grants)
  }

  /** Read afresh each time, so that a revoked answer is gone at once. */
  private ofFolder(agent: Agent): Grant[] {
    try {
      return readGrants(this.home)[this.folder] ?? []
    } catch (error) {
      if (!this.hasWarned) agent.warn(`The stored approvals are not used: ${messageOf(error)}`)
      this.hasWarned = true
      return []
    }
  }
}

/** Subagents have the same user as their top session, and share its answers. */
function ofSession(agent: Agent): Grant[] {
  return agent.parent ? ofSession(agent.parent) : agent.session.state<Grant[]>('approval.grants', () => [])
}
