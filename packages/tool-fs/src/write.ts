import { defineTool, type Tool } from '@tackle/host'
import { formatBytes } from '@tackle/text'
import type { Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { Written, withEncoding } from './written.ts'

export function writeFileTool(workspace: Workspace): Tool {
  return defineTool({
    name: 'write_file',
    aliases: ['write'],
    description:
      'Create a file, and its folders, with exactly this content. An existing file needs overwrite, keeps its ' +
      'encoding and line ends, and is refused if it changed since you read it. Leave encoding out unless one is asked for.',
    parameters: {
      path: z.string(),
      content: z.string(),
      overwrite: z.boolean().optional(),
      encoding: z.string().optional(),
    },
    argumentAliases: {
      path: ['file_path', 'filename', 'file', 'target_file', 'absolute_path'],
      content: ['contents', 'file_text', 'text'],
    },
    access: ({ path }) => ({ write: [path] }),
    output: { schema: Written, render: (_args, written) => [{ type: 'text', text: render(written) }] },
    display: {
      title: ({ path }) => path,
      preview: (args, agent) => workspace.preview({ kind: 'write', ...args }, agent),
      view: (_args, { diff }) => ({ kind: 'diff', diff }),
    },
    execute: (args, exec) => workspace.change({ kind: 'write', ...args }, exec),
  })
}

function render(written: z.output<typeof Written>): string {
  if (written.action === 'unchanged') return `${withEncoding(written)} already has this content.`
  return `${written.action === 'created' ? 'Created' : 'Overwrote'} ${withEncoding(written)}: ${formatBytes(written.bytes)}.`
}
