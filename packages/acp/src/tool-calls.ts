import { resolve } from 'node:path'
import type { ToolCall, ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk'
import type { Access, Agent } from '@tackle/host'
import type { EventOf } from '@tackle/host/internal'
import { changedFiles, diffContent, locationOf, plainContent } from './content.ts'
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
