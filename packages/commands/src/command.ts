import { readFileSync, realpathSync, statSync } from 'node:fs'
import { sep } from 'node:path'
import type { Command } from '@tackle/host'
import { isObject, projectFolders } from '@tackle/plumbing'
import { decode } from '@tackle/text'
import type { Workspace } from '@tackle/workspace'
import { parseDocument } from 'yaml'
import type { CommandFile } from './discover.ts'

const MAX_FILE_BYTES = 256 * 1024
const MAX_DESCRIPTION_LENGTH = 100
const PLACEHOLDER = '$ARGUMENTS'

/** Throws if the file cannot serve, saying why. The file is read again at each use, so an edit applies at once. */
export function markdownCommand(file: CommandFile, workspace: Workspace): Command {
  const { front, body } = read(file, workspace)
  const description = field(front, 'description') ?? body.split('\n', 1).join('').replace(/^#+ */, '')
  return {
    name: file.name,
    description: description.replace(/\s+/g, ' ').trim().slice(0, MAX_DESCRIPTION_LENGTH),
    argument: field(front, 'argument-hint'),
    run: (_agent, argument) => ({ prompt: fillIn(read(file, workspace).body, argument.trim()) }),
  }
}

function fillIn(body: string, argument: string): string {
  if (body.includes(PLACEHOLDER)) return body.split(PLACEHOLDER).join(argument)
  return argument ? `${body}\n\n${argument}` : body
}

function read({ path, isPersonal }: CommandFile, workspace: Workspace): { front: string; body: string } {
  const real = realpathSync.native(path)
  const [project = ''] = workspace.confined ? [workspace.root] : projectFolders(workspace.root)
  // A cloned project's link could send any file of the user's to the model.
  if (!isPersonal && !real.startsWith(project + sep)) throw new Error('it is a link out of the project. Copy the file')
  const stats = statSync(real)
  if (workspace.isProtected(real) || !stats.isFile()) throw new Error('it is not a plain file. Make it one')
  if (stats.size > MAX_FILE_BYTES) throw new Error('it is over 256 KB. Move the details to other files')

  const text = decode(readFileSync(real), { fallbacks: workspace.fallbackEncodings }).text.replace(/\r\n?/g, '\n')
  const [, front = '', body = text] = /^\s*---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|$)(.*)$/s.exec(text) ?? []
  if (body.trim() === '') throw new Error('it has no text. Write the prompt in it')
  return { front, body: body.trim() }
}

/** Front matter is often not YAML, as in `argument-hint: [file] [reason]`. The rest of the line serves then. */
function field(front: string, key: string): string | undefined {
  const document = parseDocument(front)
  const fields: unknown = document.errors.length === 0 && document.toJS()
  const value = isObject(fields) ? fields[key] : undefined
  return typeof value === 'string' ? value : new RegExp(`^${key}: +(.+)`, 'm').exec(front)?.[1]
}
