import { defineTool, type Tool } from '@tackle/host'
import { findOddity, formatBytes } from '@tackle/text'
import type { FileChange, Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { SHORT_WRITE } from './short.ts'
import { Written, withEncoding, withWarning } from './written.ts'

export function writeFileTool(workspace: Workspace): Tool {
  return defineTool({
    name: 'write_file',
    aliases: ['write'],
    description:
      'Create a file, and its folders, with exactly this content. An existing file needs overwrite, and keeps its ' +
      'encoding and line ends. Leave encoding and force out unless asked for.',
    short: SHORT_WRITE,
    parameters: {
      path: z.string(),
      content: z.string(),
      overwrite: z.boolean().optional(),
      encoding: z.string().optional(),
      force: z.boolean().optional(),
    },
    argumentAliases: {
      path: ['file_path', 'filename', 'file', 'target_file', 'absolute_path'],
      content: ['contents', 'file_text', 'text'],
    },
    access: ({ path }) => ({ write: [path] }),
    output: {
      schema: Written,
      render: ({ content }, written) => [{ type: 'text', text: withWarning(render(written), findOddity('', content)) }],
    },
    display: {
      title: ({ path }) => path,
      preview: (args, agent) => workspace.preview(changeFor(args), agent),
      view: (_args, { diff }) => ({ kind: 'diff', diff }),
    },
    execute: (args, exec) => workspace.change(changeFor(args), exec),
  })
}

interface Arguments {
  path: string
  content: string
  overwrite?: boolean | undefined
  encoding?: string | undefined
  force?: boolean | undefined
}

function changeFor({ force, ...args }: Arguments): FileChange {
  return { kind: 'write', ...args, checkLoss: !force }
}

function render(written: z.output<typeof Written>): string {
  if (written.action === 'unchanged') return `${withEncoding(written)} already has this content.`
  const { lines, bytes } = written
  if (!lines) return `Created ${withEncoding(written)}: ${formatBytes(bytes)}.`
  const counts = `Lines: ${lines.before} before, ${lines.after} now.`
  return `Overwrote ${withEncoding(written)}: ${formatBytes(bytes)}. ${counts}`
}
