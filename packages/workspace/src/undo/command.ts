import type { Agent, Command } from '@tackle/host'

/** `/undo`. */
export function undoCommand(places: { root: string; home: string }, readOnly: boolean): Command {
  return {
    name: 'undo',
    description: 'restore the files that the last turn changed',
    async run(agent) {
      if (readOnly) throw new Error('The workspace is read-only. Leave the session and run `tackle undo`.')
      // Asking for the folder would store a session that has not begun.
      if (agent.session.recentEvents.length === 0) return 'There is nothing to undo.'
      const [{ undoLastTurn }, { deliverNotice }] = await Promise.all([import('./restore.ts'), import('./notice.ts')])
      const { text, isComplete } = await undoLastTurn({ ...places, sessionFolder: agent.session.folder() })
      deliverNotice(agent)
      if (!isComplete) throw new Error(text)
      return text
    },
  }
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
