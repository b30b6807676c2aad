import type { Agent, Command } from '@tackle/host'
import { ownCommand } from '@tackle/plumbing'
import type { Revert, UndoReport } from './restore.ts'

interface Limits {
  root: string
  home: string
  readOnly: boolean
}

/** `/undo`. */
export function undoCommand(limits: Limits): Command {
  return {
    name: 'undo',
    description: 'Restore the files that the last turn changed, or that turn',
    argument: '[TURN]',
    async run(agent, argument) {
      const word = argument.trim()
      if (!/^(?:[1-9]\d*)?$/.test(word))
        throw new Error(`"${word}" is not the number of a turn. Try /undo 2, or /undo.`)
      const turn = word === '' ? undefined : Number(word)
      const { text, isComplete } = await revertForAgent(agent, limits, { direction: 'undo', turn })
      if (!isComplete) throw new Error(text)
      return text
    },
  }
}

/** Undoes or redoes a turn of an idle agent, marks that in its log, and tells its model. */
export async function revertForAgent(agent: Agent, limits: Limits, revert: Revert): Promise<UndoReport> {
  const { session } = agent
  const { root, home, readOnly } = limits
  if (readOnly) throw new Error(`The workspace is read-only. Leave the session and run \`${ownCommand()} undo\`.`)
  // Asking for the folder would store a session that has not begun.
  if (session.recentEvents.length === 0) return { text: `There is nothing to ${revert.direction}.`, isComplete: true }
  const [{ revertTurn }, notices] = await Promise.all([import('./restore.ts'), import('./notice.ts')])
  const report = await revertTurn({ root, home, sessionFolder: session.folder() }, revert)
  notices.markInLog(session, report)
  notices.deliverNotice(agent)
  return report
}

/** Has a resumed session told, at its next turn, of what `tackle undo` did meanwhile. */
export async function catchUpOnUndo(agent: Agent): Promise<void> {
  if (agent.session.turn === 0) return
  const { deliverNotice } = await import('./notice.ts')
  const unsubscribe = agent.session.subscribe((event) => {
    if (event.type !== 'turn_start') return
    unsubscribe()
    deliverNotice(agent)
  })
}
