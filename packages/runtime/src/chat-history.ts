import type { Agent } from '@tackle/host'
import type { PlannedFile, Revert } from '@tackle/workspace/undo'
import type { Agents } from './agents.ts'
import {
  diffFiles,
  previewFiles,
  type Restoration,
  type RewindScope,
  revertFiles,
  revertsToRewind,
  rewind,
} from './going-back.ts'
import type { SessionHolder } from './session-holder.ts'

interface HistoryParts {
  id: string
  agents: Agents
  holder: SessionHolder
  whenIdle<T>(work: (agent: Agent) => Promise<T>): Promise<T>
}

/** What a front end's buttons do with a chat's earlier turns. A diff or a preview takes no lock. */
export class ChatHistory {
  private readonly parts: HistoryParts

  constructor(parts: HistoryParts) {
    this.parts = parts
  }

  /** Restores the files of that turn, and of no other. */
  undo(turn: number): Promise<Restoration> {
    return this.parts.whenIdle((agent) => revertFiles(agent, { direction: 'undo', turn }))
  }

  redo(turn: number): Promise<Restoration> {
    return this.parts.whenIdle((agent) => revertFiles(agent, { direction: 'redo', turn }))
  }

  /** Goes back to just before `turn`. The turn after the last takes a rewind back. */
  rewind(turn: number, scope: RewindScope): Promise<Restoration> {
    return this.parts.whenIdle((agent) => rewind(agent, turn, scope))
  }

  /** What one of those three would do to which files. */
  preview(way: 'undo' | 'redo' | 'rewind', turn: number): Promise<PlannedFile[]> {
    const { cwd, home } = this.parts.agents
    const reverts = way === 'rewind' ? this.revertsToRewind(turn) : [{ direction: way, turn }]
    return previewFiles({ sessionFolder: this.folder, root: cwd, home }, reverts)
  }

  /** What the session, or one turn, has changed in files, as a unified diff. */
  diff(turn?: number): Promise<string> {
    return this.parts.holder.withLimits((agent) => diffFiles(agent, this.folder, turn))
  }

  private get folder(): string {
    return this.parts.agents.store.folderOf(this.parts.id)
  }

  private revertsToRewind(turn: number): Revert<number>[] {
    const { id, agents, holder } = this.parts
    const { events } = holder.agent?.session ?? agents.store.read(id)
    return revertsToRewind(events, this.folder, turn)
  }
}
