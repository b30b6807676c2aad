import { readFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { type Session, ToolError } from '@tackle/host'
import { formatBytes } from '@tackle/text'
import type { Workspace } from '@tackle/workspace'

const MAX_FILES = 10
const MAX_BYTES = 20 * 1024 * 1024

export async function readAttachments(paths: string[], workspace: Workspace, session: Session) {
  const refuse = (problem: string) => new ToolError('invalid_arguments', `${problem} Nothing was sent.`)
  if (paths.length > MAX_FILES) throw refuse(`A message takes at most ${MAX_FILES} files. Put them in an archive.`)
  const files = paths.map((path) => workspace.stat(path, session))
  const other = files.find(({ stats }) => !stats.isFile())
  if (other) throw refuse(`${other.shown} is not a regular file. Name the files to attach.`)
  const size = files.reduce((sum, { stats }) => sum + stats.size, 0)
  if (size > MAX_BYTES) throw refuse(`The files have ${formatBytes(size)}, and the most is ${formatBytes(MAX_BYTES)}.`)
  return Promise.all(files.map(async ({ shown, real }) => ({ name: basename(shown), bytes: await readFile(real) })))
}
