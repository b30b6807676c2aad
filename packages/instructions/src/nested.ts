import type { Agent, Session } from '@tackle/host'
import { instructionFileIn, type Limits, present, readInstructions } from './read.ts'

/** Gives the model the instructions of those folders that it has not been given since the last compaction. */
export function tellOfFolders(agent: Agent, folders: string[], limits: Limits): void {
  const { session } = agent
  for (const folder of folders) {
    const path = instructionFileIn(folder)
    if (!path || !claim(session, path)) continue
    const { files, warnings } = readInstructions([folder], limits, inSystemText(session))
    for (const warning of warnings) agent.warn(warning)
    if (files.length > 0)
      agent.inject([...files.map(present), `These hold for the files under ${folder}.`].join('\n\n'))
  }
}

/** The real paths of the files that the session's system text holds. */
export function inSystemText(session: Session): Set<string> {
  return session.state('instructions.system', () => new Set<string>())
}

/** True only the first time for each file and each history. The log answers for an earlier run of the session. */
function claim(session: Session, path: string): boolean {
  const start = session.recentEvents.findLastIndex(({ type }) => type === 'history')
  const claimed = session.state('instructions.claimed', () => new Map<string, number>())
  if (claimed.get(path) === start) return false
  claimed.set(path, start)
  const heading = present({ path, text: '' })
  return !session.recentEvents
    .slice(start + 1)
    .some((event) => event.type === 'notice' && event.text.startsWith(heading))
}
