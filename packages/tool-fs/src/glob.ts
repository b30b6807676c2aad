import { defineTool, type Tool } from '@tackle/host'
import type { Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { MISNAMED } from './folder.ts'
import { SHORT_GLOB } from './short/find.ts'

const MAX_FILES = 500
const MAX_UNREADABLE = 5
const ROOM_FOR_NOTES = 1024

const Found = z.object({
  files: z.array(z.string()).describe('Newest first'),
  total: z.number().describe('How many match; `files` may hold fewer'),
  unreadable: z.array(z.string()).describe('The first few paths that could not be opened'),
})

export function globFilesTool(workspace: Workspace): Tool {
  return defineTool({
    name: 'glob_files',
    description:
      'Find files by glob, such as **/*.ts or src/*.{js,md}, under path (default: the working folder). ' +
      `Newest first, up to ${MAX_FILES}. Skips what .gitignore lists unless include_ignored. Prefer it to the shell.`,
    short: SHORT_GLOB,
    parameters: { pattern: z.string().min(1), path: z.string().optional(), include_ignored: z.boolean().optional() },
    argumentAliases: { path: ['directory', 'dir', 'dir_path', 'folder'], pattern: ['glob', 'glob_pattern'] },
    readOnly: true,
    access: ({ path }) => ({ read: [path || '.'] }),
    isConcurrencySafe: () => true,
    output: { schema: Found, render: (args, found) => [{ type: 'text', text: render(args, found) }] },
    display: { title: ({ pattern, path }) => (path ? `${pattern} in ${path}` : pattern) },
    async execute({ pattern, path, include_ignored }, { agent, signal, maxResultBytes }) {
      const options = { session: agent.session, includeIgnored: include_ignored, signal }
      const tree = await workspace.findFiles(path || '.', options)
      const matches = await tree.glob(pattern)
      matches.sort((a, b) => b.modifiedMs - a.modifiedMs || (a.shown < b.shown ? -1 : 1))
      let room = maxResultBytes - ROOM_FOR_NOTES
      const files: string[] = []
      for (const { shown } of matches.slice(0, MAX_FILES)) {
        room -= Buffer.byteLength(shown) + 1
        if (room >= 0) files.push(shown)
      }
      return { files, total: matches.length, unreadable: [...tree.unreadable].slice(0, MAX_UNREADABLE) }
    },
  })
}

function render(
  { pattern, include_ignored }: { pattern: string; include_ignored?: boolean | undefined },
  { files, total, unreadable }: z.output<typeof Found>,
): string {
  const lines = [...files]
  if (total === 0) {
    const ignored = include_ignored ? '' : ', and what .gitignore lists (set include_ignored)'
    lines.push(`No files match. Skipped: .git, linked folders${ignored}.`)
    if (/\\[*\w]/.test(pattern) && process.platform !== 'win32') lines.push('Part folders with /, not \\.')
    else if (!/\/|\*\*/.test(pattern)) lines.push(`To look in subfolders too, use **/${pattern}`)
  } else if (files.length < total) {
    lines.push(`[The newest ${files.length} of ${total} files. Narrow the pattern or the path for the rest.]`)
  }
  const explained = unreadable.map((path) => (path.includes('\ufffd') ? `${path} ${MISNAMED}` : path))
  if (explained.length > 0) lines.push(`[Could not read: ${explained.join(', ')}]`)
  return lines.join('\n')
}
