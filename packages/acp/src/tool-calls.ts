import { resolve } from 'node:path'
import type { ToolCall, ToolCallContent, ToolCallLocation, ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk'
import type { Access, Agent, Content, View } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import { type DiffLine, type FileDiff, HUNK_BREAK, parseDiff } from '@tackle/runtime/diff'
import { fenced } from '@tackle/runtime/fenced'
import { revealed } from './revealed.ts'

const TITLE_LENGTH = 200

interface Call {
  id: string
  name: string
  args: unknown
  title?: string | undefined
}

/** The kind and the files come from what the tool declares, so a plugin's tool is drawn as well as ours. */
export function describeCall({ id, name, args, title }: Call, agent: Agent, cwd: string): ToolCall {
  const access = accessOf(agent, name, args)
  const paths = access.command === undefined ? [...(access.write ?? []), ...(access.read ?? [])] : []
  return {
    toolCallId: id,
    name,
    title: revealed(`${name} ${title ?? ''}`.trim().slice(0, TITLE_LENGTH).toWellFormed()).replaceAll('\n', ' '),
    kind: kindOf(name, access),
    locations: [...new Set(paths)].map((path) => ({ path: resolve(cwd, path) })),
    rawInput: args,
  }
}

export function describeResult({ id, ok, content, view }: EventOf<'result'>, cwd: string): ToolCallUpdate {
  const files = changedFiles(view)
  const hasFailed = !ok || (view?.kind === 'terminal' && Boolean(view.exitCode))
  return {
    toolCallId: id,
    status: hasFailed ? 'failed' : 'completed',
    content: files.length > 0 ? diffContent(files, cwd) : content.map(plainContent),
    locations: files.length > 0 ? files.map((file) => locationOf(file, cwd)) : undefined,
  }
}

export function textContent(text: string): ToolCallContent {
  return { type: 'content', content: { type: 'text', text: fenced(text) } }
}

/** The files of a diff card. Any other card, known or not, has none, and is shown as its call's text. */
export function changedFiles(view: View | undefined): FileDiff[] {
  return view?.kind === 'diff' && typeof view.diff === 'string' && view.diff ? parseDiff(view.diff) : []
}

/** One diff for each hunk, since the lines between two hunks are not known here. */
export function diffContent(files: FileDiff[], cwd: string): ToolCallContent[] {
  return files.flatMap((file) => {
    const { path } = locationOf(file, cwd)
    const diffs = hunksOf(file.lines).map((lines): ToolCallContent => {
      const oldText = file.oldPath === undefined ? null : sideOf(lines, 'removed')
      return { type: 'diff', path, oldText, newText: sideOf(lines, 'added') }
    })
    // A note may say that the diff is cut short, and a rename or a deletion shows only in the name.
    const notes = file.lines.filter(
      (line) => line.kind === 'note' && line.text !== HUNK_BREAK && !line.text.startsWith('\\'),
    )
    const isPlain = diffs.length > 0 && file.newPath !== undefined && (file.oldPath ?? file.newPath) === file.newPath
    const remarks = [...(isPlain ? [] : [file.path]), ...notes.map(({ text }) => text)].join('\n').trim()
    return remarks ? [...diffs, textContent(revealed(remarks))] : diffs
  })
}

function hunksOf(lines: DiffLine[]): DiffLine[][] {
  const hunks: DiffLine[][] = [[]]
  for (const line of lines) {
    if (line.kind !== 'note') hunks.at(-1)?.push(line)
    else if (line.text === HUNK_BREAK) hunks.push([])
  }
  return hunks.filter((hunk) => hunk.length > 0)
}

function sideOf(lines: DiffLine[], side: 'added' | 'removed'): string {
  return lines.map(({ kind, text }) => (kind === side || kind === 'same' ? `${text}\n` : '')).join('')
}

function locationOf({ oldPath, newPath, lines }: FileDiff, cwd: string): ToolCallLocation {
  const line = lines.find(({ kind }) => kind === 'added' || kind === 'removed')?.number
  return { path: resolve(cwd, newPath ?? oldPath ?? '.'), line }
}

function plainContent(part: Content): ToolCallContent {
  return part.type === 'text' ? textContent(part.text) : { type: 'content', content: part }
}

function accessOf(agent: Agent, name: string, args: unknown): Access {
  try {
    const access =
      agent
        .permittedTools()
        .find(({ tool }) => tool.name === name)
        ?.tool.access?.(args, agent) ?? {}
    const texts = (paths: string[] = []) => paths.filter((path) => typeof path === 'string')
    return { ...access, read: texts(access.read), write: texts(access.write) }
  } catch {
    // These are the arguments as the model sent them, which may be wrong.
    return {}
  }
}

function kindOf(name: string, { command, url, read, write }: Access): ToolKind {
  if (command !== undefined) return 'execute'
  if (write?.length) return 'edit'
  if (/grep|glob|search/.test(name)) return 'search'
  if (url !== undefined) return 'fetch'
  return read?.length ? 'read' : 'other'
}
