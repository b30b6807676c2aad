import { existsSync } from 'node:fs'
import { defineTool, type Tool, ToolError } from '@tackle/host'
import { findOddity, formatBytes } from '@tackle/text'
import type { FileChange, Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { SHORT_WRITE } from './short/write.ts'
import { Written, withEncoding, withWarning } from './written.ts'

export function writeFileTool(workspace: Workspace): Tool {
  return defineTool({
    name: 'write_file',
    aliases: ['write'],
    description:
      'Create a file, and its folders, with exactly this content. An existing file needs overwrite, or append to add ' +
      'lines at its end, and keeps its encoding and line ends. Leave encoding and force out unless asked for.',
    short: SHORT_WRITE,
    parameters: {
      path: z.string(),
      content: z.string(),
      overwrite: z.boolean().optional(),
      append: z.boolean().optional(),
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
      preview: (args, agent) => workspace.preview(changeFor(args, workspace), agent),
      view: (_args, { diff }) => ({ kind: 'diff', diff }),
    },
    execute: (args, exec) => workspace.change(changeFor(args, workspace), exec),
  })
}

interface Arguments {
  path: string
  content: string
  overwrite?: boolean | undefined
  append?: boolean | undefined
  encoding?: string | undefined
  force?: boolean | undefined
}

function changeFor({ force, append, ...args }: Arguments, workspace: Workspace): FileChange {
  const { path, content, encoding, overwrite } = args
  if (append && overwrite) throw new ToolError('invalid_arguments', 'Give append or overwrite, not both.')
  if (!append || !existsSync(workspace.realPath(path))) return { kind: 'write', ...args, checkLoss: !force }
  const edit = (text: string) => [{ start: text.length, end: text.length, text: asLastLines(content, text) }]
  return { kind: 'edit', path, encoding, edit, checkLoss: !force }
}

/** The content never runs on from the last line, and a file that ended with a line break still does. */
function asLastLines(content: string, text: string): string {
  if (content === '' || text === '') return content
  if (!text.endsWith('\n')) return /^\r?\n/.test(content) ? content : `\n${content}`
  return content.endsWith('\n') ? content : `${content}\n`
}

function render(written: z.output<typeof Written>): string {
  if (written.action === 'unchanged') return `${withEncoding(written)} already has this content.`
  const { action, lines, bytes } = written
  if (action === 'created') return `Created ${withEncoding(written)}: ${formatBytes(bytes)}.`
  if (!lines) return `Added to the end of ${withEncoding(written)}.`
  const counts = `Lines: ${lines.before} before, ${lines.after} now.`
  return `Overwrote ${withEncoding(written)}: ${formatBytes(bytes)}. ${counts}`
}
