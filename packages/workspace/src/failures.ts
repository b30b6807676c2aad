import { codeOf, messageOf } from '@tackle/plumbing'

const FULL = 'the disk is full. Free some space and try again'
const FORBIDDEN = 'permission denied. Ask the user to grant access'
const IN_THE_WAY = 'a file is in the way on that path. Use another'

const CAUSES: Record<string, string> = {
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: 'the file would be larger than the system allows',
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
  EROFS: 'the file system is read-only',
  ENOTDIR: IN_THE_WAY,
  EEXIST: IN_THE_WAY,
  ENAMETOOLONG: 'the name is too long. Use a shorter one',
}

/** Puts an error in words that name the user's file, where the system would name a temporary one. */
export function explainFailure(error: unknown, verb: string, shown: string): Error {
  return new Error(`Cannot ${verb} ${shown}: ${CAUSES[codeOf(error) ?? ''] ?? messageOf(error)}.`, { cause: error })
}
