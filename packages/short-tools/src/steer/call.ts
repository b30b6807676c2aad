// A small model takes names and words from its examples. These tests hold a call to the request and to what is there.

import { posix } from 'node:path'
import type { WireSchema } from '@tackle/host'
import { isEmptyHanded } from '../made-calls.ts'
import { pathsOf } from '../mentions.ts'
import { commandsTruly } from './command.ts'
import { hasOnlyChineseOf } from './copying.ts'
import { type Draft, draftOf, fitsOneOf, type Setting } from './draft.ts'
import { editTest } from './edit.ts'
import { pathTest } from './path.ts'

/** Another tool may mean something else by an argument of the same name. */
const KNOWN_TOOLS = ['read_file', 'write_file', 'edit_file', 'list_files', 'glob_files', 'grep', 'bash']

const WORD_OR_ENDING = /^(?:[\p{L}\p{N}]+(?:\*(?:\.\w*)?)?|\.[\w{},]*)?$/u
/** The user asks for new text, and not for their own words. */
const COMPOSING = /一[首段篇封]|介绍|总结|翻译/

export function callTest(setting: Setting, schemas: readonly WireSchema[]): (reply: string) => boolean {
  const { request, made, mentions } = setting
  const source = [request, ...mentions.map(({ path }) => path), ...made.map(({ result }) => result)].join('\n')
  const namesRealPath = pathTest(setting)
  const editsTruly = editTest(setting)
  return (reply) => {
    const draft = draftOf(reply)
    if (!draft || !KNOWN_TOOLS.includes(draft.tool)) return draft?.isWellFormed ?? true
    if (!draft.isWellFormed || endsEarly(draft, schemas)) return false
    if (draft.key === 'path') return namesRealPath(draft)
    const isComposed = draft.key === 'content' && COMPOSING.test(request)
    if (!isComposed && !hasOnlyChineseOf(source, draft.text)) return false
    if (draft.key === 'command') return commandsTruly(draft, setting)
    if (draft.key === 'pattern') return (draft.tool === 'grep' ? searchesTruly : globsTruly)(draft, setting)
    return draft.tool !== 'edit_file' || editsTruly(draft)
  }
}

function endsEarly({ tool, args, key, isLast }: Draft, schemas: readonly WireSchema[]): boolean {
  const required = isLast && schemas.find(({ name }) => name === tool)?.parameters.required
  return Array.isArray(required) && required.some((name) => name !== key && !(name in args))
}

/** The first search is for words of the request. A later one is for another, single word. */
function searchesTruly({ text, isClosed }: Draft, { request, made }: Setting): boolean {
  if (made.length > 0) return !text.includes(' ') && !(isClosed && made.some(({ args }) => args.pattern === text))
  return request.toLowerCase().includes(text.toLowerCase()) && !(isClosed && text.trim() === '')
}

/** A search is in every folder, and for the file that the user named, or for one word or ending. Then it is for all. */
function globsTruly(draft: Draft, { made, mentions }: Setting): boolean {
  const last = made.at(-1)
  if (last) return last.name !== draft.tool || !isEmptyHanded(last.result) || fitsOneOf(draft, ['**/*'])
  const names = mentions.filter(({ kind, text }) => kind !== 'FOLDER' && !text.startsWith('.'))
  if (names.length > 0)
    return fitsOneOf(
      draft,
      names.map(({ text }) => `**/${posix.basename(text)}`),
    )
  const folders = pathsOf(mentions, 'FOLDER').flatMap((path) => [`${path}/**/*`, `${path}/*`])
  const rest = (start: string) =>
    draft.text.startsWith(start) ? WORD_OR_ENDING.test(draft.text.slice(start.length)) : fitsOneOf(draft, [start])
  const isCut = draft.isClosed && /\*[\p{L}\p{N}]+$/u.test(draft.text)
  return !isCut && ['**/*', ...folders].some(rest)
}
