import { appendFileSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Agent } from '@tackle/host'
import { undoFolder, unlessMissing } from './store.ts'

const fileOf = (sessionFolder: string) => join(undoFolder(sessionFolder), 'notice.txt')

/** Kept in a file, since `tackle undo` runs when no agent is there to be told. */
export function leaveNotice(sessionFolder: string, done: readonly string[]): void {
  const text = `The user undid your file changes of an earlier turn. Read these again before you rely on them.`
  appendFileSync(fileOf(sessionFolder), `${[text, ...done].join('\n')}\n`, { mode: 0o600 })
}

/** Tells the model of the undos that it has not heard of. */
export function deliverNotice(agent: Agent): void {
  const file = fileOf(agent.session.folder())
  const text = unlessMissing(() => readFileSync(file, 'utf8'))
  if (text === undefined) return
  agent.inject(text.trimEnd())
  rmSync(file)
}
