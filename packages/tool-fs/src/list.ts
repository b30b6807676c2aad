import { basename } from 'node:path'
import { defineTool, type Tool } from '@tackle/host'
import { formatBytes } from '@tackle/text'
import type { Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { describe, Entry, listFolder, MISNAMED } from './folder.ts'
import { SHORT_LIST } from './short/find.ts'

const MAX_ENTRIES = 1000
const ROOM_FOR_NOTES = 200

const Listing = z.object({ path: z.string(), entries: z.array(Entry), truncated: z.boolean() })

export function listFilesTool(workspace: Workspace): Tool {
  return defineTool({
    name: 'list_files',
    description: `List a folder (default: the working folder) with types and sizes, depth levels deep (default 1), up to ${MAX_ENTRIES} entries.`,
    short: SHORT_LIST,
    parameters: { path: z.string().optional(), depth: z.int().min(1).optional() },
    argumentAliases: { path: ['directory', 'dir', 'dir_path', 'folder'] },
    readOnly: true,
    access: ({ path }) => ({ read: [path || '.'] }),
    isConcurrencySafe: () => true,
    output: { schema: Listing, render: (_args, listing) => [{ type: 'text', text: render(listing) }] },
    display: { title: ({ path }) => path || '.' },
    execute({ path = '.', depth = 1 }, { agent, maxResultBytes }) {
      const { real, shown, stats } = workspace.stat(path, agent.session)
      if (!stats.isDirectory())
        return { path: shown, entries: [describe(real, basename(real), stats)], truncated: false }
      const bounds = { depth, maxEntries: MAX_ENTRIES, maxBytes: maxResultBytes - ROOM_FOR_NOTES }
      return { path: shown, ...listFolder(real, bounds) }
    },
  })
}

function render({ path, entries, truncated }: z.output<typeof Listing>): string {
  const lines = entries.map((entry) => lineOf(entry))
  if (truncated) lines.push(`[Cut at ${entries.length} entries; there are more. List a subfolder, or search by name.]`)
  return lines.join('\n') || `${path} is an empty folder.`
}

function lineOf({ path, type, size, target, unreadable }: Entry): string {
  const name = quoteIfOdd(path) + (type === 'folder' ? '/' : '')
  if (unreadable) return `${name} ${path.includes('\ufffd') ? MISNAMED : '(unreadable)'}`
  if (type === 'folder') return name
  if (target !== undefined) return `${name} -> ${quoteIfOdd(target)}`
  return size === undefined ? `${name} (special file)` : `${name}\t${formatBytes(size)}`
}

/** A name with a line end in it could pass for other entries. */
function quoteIfOdd(name: string): string {
  return /\p{Cc}/u.test(name) ? JSON.stringify(name) : name
}
