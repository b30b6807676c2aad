import { setImmediate as breathe } from 'node:timers/promises'
import { messageOf } from '@tackle/plumbing'
import { explainFailure } from '../failures.ts'
import { snapshot } from '../read/open.ts'
import { realPath } from '../real-path.ts'
import type { Journal } from '../undo/journal.ts'
import type { Step } from './plan.ts'
import { missingFolders, put, removeIfEmpty, type Staged, stage } from './stage.ts'

const STEPS_PER_BREATH = 50

/** Saves the prior bytes for undo, then makes every step or none. Nothing can interleave once the files are checked. */
export async function commit(
  planned: readonly Step[],
  journal: Journal,
  signal: AbortSignal | undefined,
): Promise<void> {
  // Removals come last, so that a kill in the middle of a move leaves two copies and not none.
  const steps = planned
    .filter(({ before, after }) => !isSame(before?.bytes, after))
    .sort((a, b) => Number(!a.after) - Number(!b.after))
    .map((step) => ({ ...step, folders: step.before ? [] : missingFolders(step.path.real) }))
  if (steps.length === 0) return
  const forget = journal.save(steps)

  const staged: { step: Step; write: Staged }[] = []
  const done: Step[] = []
  let failure: Error | undefined
  try {
    for (const step of steps) {
      staged.push({ step, write: attempt(step, () => stage(step.path.real, step.after, step.like)) })
      if (staged.length % STEPS_PER_BREATH === 0) await breathe(undefined, { signal })
    }
    for (const step of steps) requireUnchanged(step)
    for (const { step, write } of staged) {
      attempt(step, write.commit)
      done.push(step)
    }
  } catch (error) {
    failure = new Error(messageOf(error), { cause: error })
  }
  for (const { write } of staged) write.cleanUp()
  if (!failure) return

  const stuck = done.reverse().filter((step) => !putBack(step))
  for (const { folders } of steps) removeIfEmpty(folders)
  if (stuck.length === 0) forget()
  const names = stuck.map(({ path }) => path.shown).join(', ')
  failure.message += names ? ` These stay changed until the user runs undo: ${names}.` : ' Nothing was changed.'
  throw failure
}

function attempt<T>({ path, after }: Step, work: () => T): T {
  try {
    return work()
  } catch (error) {
    throw explainFailure(error, after ? 'write' : 'delete', path.shown)
  }
}

function requireUnchanged({ path, before }: Step): void {
  if (realPath(path.real) === path.real && isSame(before?.bytes, snapshot(path)?.bytes)) return
  throw new Error(`Another program changed ${path.shown} just now. Read it and try again.`)
}

function putBack({ path, before, after, like }: Step): boolean {
  try {
    put(path.real, before?.bytes, like || !after ? before?.stats : undefined)
    return true
  } catch {
    return false
  }
}

function isSame(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b
}
