import { messageOf } from '@tackle/plumbing'
import { pathWithin } from '../path-syntax.ts'
import { isReadOnly, snapshot } from '../read/open.ts'
import { realPath } from '../real-path.ts'
import { hashOf } from '../seen.ts'
import { isAsLeft, type Places, type Revert } from './restore.ts'
import { readEntries, turnFolder, writesByFile } from './store.ts'

/** What an undo or a redo would do to one file. */
export interface PlannedFile {
  path: string
  action: 'restore' | 'remove' | 'none'
  /** Why it would be left alone, or go only a part of the way. */
  problem?: string | undefined
}

interface Course {
  path: string
  start: string | null
  hash: string | null
  problem?: string | undefined
}

const CHANGED = 'it has changed since'

/** What these reverts would add up to, one after the other. It changes nothing. */
export function previewReverts({ sessionFolder, root }: Places, reverts: readonly Revert<number>[]): PlannedFile[] {
  const courses = new Map<string, Course>()
  for (const { direction, turn } of reverts) {
    for (const [real, writes] of writesByFile(readEntries(turnFolder(sessionFolder, direction, turn)))) {
      const course = courses.get(real) ?? startOf(real, pathWithin(root, real) ?? real)
      courses.set(real, course)
      const wanted = writes[0].before?.hash ?? null
      if (course.problem || course.hash === wanted) continue
      if (isAsLeft(writes, course.hash)) course.hash = wanted
      else course.problem = CHANGED
    }
  }
  return [...courses.values()].map(({ path, start, hash, problem }) => {
    if (hash === start) return { path, action: 'none', problem }
    return { path, action: hash === null ? 'remove' : 'restore', problem }
  })
}

function startOf(real: string, path: string): Course {
  try {
    if (realPath(real) !== real) throw new Error(CHANGED)
    const current = snapshot({ real, shown: path, inside: true }, Infinity)
    if (current && isReadOnly(current.stats)) throw new Error('it has been made read-only')
    const hash = current ? hashOf(current.bytes) : null
    return { path, start: hash, hash }
  } catch (error) {
    return { path, start: null, hash: null, problem: messageOf(error) }
  }
}
