// Undo, redo and rewind: the ways to take back what turns did. None destroys anything.

import type { Agent, LoggedEvent } from '@tackle/host'
import { eventsBefore, rewindConversation } from '@tackle/host/internal'
import type { Places, PlannedFile, Revert } from '@tackle/workspace/undo'
import { recordedTurns } from '@tackle/workspace/undo-store'
import { typedText } from './attached-files.ts'
import { requireWorkspace } from './files.ts'
import { markOf } from './marks.ts'
import { Refusal } from './refusal.ts'

export const REWIND_SCOPES = ['conversation', 'files', 'both'] as const
export type RewindScope = (typeof REWIND_SCOPES)[number]

export interface Restoration {
  text: string
  /** False when a file was left as it is. The text says why. */
  isComplete: boolean
  /** The message of the turn that the conversation went back before, to edit and send again. */
  draft?: string | undefined
}

const FILES_KEPT = 'The conversation was rewound to here. Files may have later changes: read them again.'

const undoCode = () => import('@tackle/workspace/undo')

export async function previewFiles(places: Places, reverts: Revert<number>[]): Promise<PlannedFile[]> {
  return (await undoCode()).previewReverts(places, reverts)
}

export async function diffFiles(agent: Agent, sessionFolder: string, turn?: number): Promise<string> {
  return (await undoCode()).diffOfTurns(requireWorkspace(agent), sessionFolder, turn)
}

export function revertFiles(agent: Agent, revert: Revert): Promise<Restoration> {
  return alone(agent, () => restore(agent, revert))
}

/** Goes back to just before a turn. The turn after the last stands for the last one's end. */
export function rewind(agent: Agent, turn: number, scope: RewindScope): Promise<Restoration> {
  return alone(agent, async () => {
    const { session } = agent
    requireTurn(turn, session.turn)
    const reports = scope === 'conversation' ? [] : await rewindFiles(agent, turn)
    const isComplete = reports.every((report) => report.isComplete)
    // Each report ends with the same reminder, which is needed once.
    const lines = [...new Set(reports.flatMap(({ text }) => text.split('\n')).reverse())].reverse()
    if (scope === 'files') return { text: lines.join('\n'), isComplete }

    rewindConversation(session, turn)
    if (scope === 'conversation' || !isComplete) agent.inject(FILES_KEPT)
    const place = turn > session.turn ? 'the end of the last turn' : `the start of turn ${turn}`
    const text = [...lines, `The conversation is at ${place}.`].join('\n')
    return { text, isComplete, draft: messagesOfTurns(session.events)[turn - 1] || undefined }
  })
}

/** The undos and redos that bring the files to what they were before a turn. */
export function revertsToRewind(events: readonly LoggedEvent[], sessionFolder: string, turn: number): Revert<number>[] {
  const undoneThen = new Set<number>()
  for (const mark of eventsBefore(events, turn).map(markOf)) {
    if (mark?.kind === 'undo') undoneThen.add(mark.turn)
    if (mark?.kind === 'redo') undoneThen.delete(mark.turn)
  }
  const wasInForce = (other: number) => other < turn && !undoneThen.has(other)
  const undos = recordedTurns(sessionFolder, 'undo').filter((other) => !wasInForce(other))
  const redos = recordedTurns(sessionFolder, 'redo').filter(wasInForce)
  return [
    ...undos.reverse().map((each): Revert<number> => ({ direction: 'undo', turn: each })),
    ...redos.map((each): Revert<number> => ({ direction: 'redo', turn: each })),
  ]
}

/** What the user typed to begin each turn. A retry has nothing. */
export function messagesOfTurns(events: readonly LoggedEvent[]): string[] {
  const messages: string[] = []
  for (const event of events) {
    if (event.type === 'turn_start') messages.push('')
    if (event.type === 'user' && messages.at(-1) === '') messages.splice(-1, 1, typedText(event.content))
  }
  return messages
}

export function requireTurn(turn: number, lastTurn: number): void {
  if (lastTurn > 0 && Number.isInteger(turn) && turn >= 1 && turn <= lastTurn + 1) return
  throw new Refusal('invalid', `There is no turn ${turn}: this session has ${lastTurn}.`)
}

async function rewindFiles(agent: Agent, turn: number): Promise<Restoration[]> {
  const { session } = agent
  const folder = session.folder()
  const reports: Restoration[] = []
  const lost = turnsWithoutCopies(session.events, folder).filter((other) => other >= turn)
  if (lost.length > 0) {
    reports.push({
      text: `The changes of turn ${lost.join(', ')} stay: no copies of them are kept.`,
      isComplete: false,
    })
  }
  for (const revert of revertsToRewind(session.events, folder, turn)) reports.push(await restore(agent, revert))
  return reports.length > 0 ? reports : [{ text: 'No file had to be restored.', isComplete: true }]
}

/** Old copies make way for new ones, and a fork has none. */
function turnsWithoutCopies(events: readonly LoggedEvent[], sessionFolder: string): number[] {
  const turns = new Set<number>()
  let turn = 0
  for (const event of events) {
    if (event.type === 'turn_start') turn++
    if (event.type === 'result' && event.view?.kind === 'diff' && event.view.diff) turns.add(turn)
    const mark = markOf(event)
    if (mark?.kind === 'undo') turns.delete(mark.turn)
  }
  for (const kept of recordedTurns(sessionFolder, 'undo')) turns.delete(kept)
  for (const kept of recordedTurns(sessionFolder, 'redo')) turns.delete(kept)
  return [...turns]
}

async function restore(agent: Agent, revert: Revert): Promise<Restoration> {
  const { root, readOnly } = requireWorkspace(agent)
  const { revertForAgent } = await undoCode()
  const { text, isComplete } = await revertForAgent(agent, { root, home: agent.mount.home, readOnly }, revert)
  return { text, isComplete }
}

/** No turn and no reload may begin meanwhile. */
async function alone<T>(agent: Agent, work: () => Promise<T>): Promise<T> {
  const task = agent.tasks.start('command')
  try {
    return await work()
  } finally {
    task.finish()
  }
}
