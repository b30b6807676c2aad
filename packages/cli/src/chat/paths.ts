// Paths in the input: completing them, and reading the files that the user attaches.

import { readFileSync, statSync } from 'node:fs'
import { basename, isAbsolute, resolve } from 'node:path'
import { expandTilde } from '@tackle/plumbing'
import { type Attachment, type Chat, type PathChoice, requireAttachable } from '@tackle/runtime'
import { mentionOf, openMentionIn } from '@tackle/runtime/mentions'
import type { Completion } from './menu.ts'

const ATTACHING = /^\/attach (.*)$/
const IMAGE = /\.(png|jpe?g|gif|webp)$/i

/** For the `@path` or the argument of /attach that ends at the cursor. Undefined if there is none. */
export function pathCompletions(chat: Chat, text: string, cursor: number): Promise<Completion[]> | undefined {
  const before = text.slice(0, cursor)
  const argument = ATTACHING.exec(before)?.[1]
  const isMention = argument === undefined
  const typed = isMention ? openMentionIn(before) : { start: cursor - argument.length, prefix: argument }
  if (!typed) return undefined
  const completionOf = (choice: PathChoice): Completion => {
    const head = before.slice(0, typed.start) + (isMention ? mentionOf(choice) : choice.path)
    const isUnfinished = isMention || choice.isFolder
    return { text: head + text.slice(cursor), cursor: head.length, label: choice.path, detail: '', isUnfinished }
  }
  return chat.completePath(typed.prefix).then((choices) => choices.map(completionOf))
}

/** The user's own choice of file, so it may be outside the session's limits. */
export function readAttachment(typed: string, cwd: string): Attachment {
  const path = findFile(typed, cwd)
  if (!path) throw new Error(`There is no file ${typed}. Give a path from ${cwd}, or a whole one.`)
  const name = basename(path)
  requireAttachable(name, statSync(path).size)
  return { name, bytes: readFileSync(path) }
}

/** A terminal pastes the whole path of a file that is dropped on it. */
export function isDroppedImage(pasted: string): boolean {
  const path = unquoted(pasted.trim())
  return isAbsolute(path) && IMAGE.test(path) && isFile(path)
}

function findFile(typed: string, cwd: string): string | undefined {
  return [typed, unquoted(typed)].map((path) => resolve(cwd, expandTilde(path))).find(isFile)
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** Terminals quote a dropped path, or put a backslash before each space. */
function unquoted(path: string): string {
  const inside = /^(['"])(.*)\1$/.exec(path)?.[2]
  return inside ?? (process.platform === 'win32' ? path : path.replace(/\\(.)/g, '$1'))
}
