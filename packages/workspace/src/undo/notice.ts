import { appendFileSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Agent, Session } from '@tackle/host'
import type { UndoReport } from './restore.ts'
import { type Direction, undoFolder, unlessMissing } from './store.ts'

const fileOf = (sessionFolder: string) => join(undoFolder(sessionFolder), 'notice.txt')

/** Kept in a file, since `tackle undo` runs when no agent is there to be told. */
export function leaveNotice(sessionFolder: string, direction: Direction, done: readonly string[]): void {
  const verb = direction === 'undo' ? 'undid' : 'brought back'
  const text = `The user ${verb} your file changes of an earlier turn. Read these again before you rely on them.`
  appendFileSync(fileOf(sessionFolder), `${[text, ...done].join('\n')}\n`, { mode: 0o600 })
}

/** Leaves a mark for front ends to draw, and for a rewind to know what was undone when. */
export function markInLog(session: Session, { mark }: UndoReport): void {
  try {
    if (mark) session.record('workspace/undo', { version: 1, ...mark })
  } catch {
    // The files are restored, which a full disk must not turn into a failure.
  }
}

/** Tells the model of the undos that it has not heard of. */
export function deliverNotice(agent: Agent): void {
  const file = fileOf(agent.session.folder())
  const text = unlessMissing(() => readFileSync(file, 'utf8'))
  if (text === undefined) return
  agent.inject(text.trimEnd())
  rmSync(file)
}
