import { defineTool, type Tool } from '@tackle/host'
import * as z from 'zod'
import { MAX_FILE_BYTES, memoryFiles, type Paths, readLines } from './files.ts'

export function memorySearchTool(workspace: Paths, maxResults: number): Tool {
  return defineTool({
    name: 'memory_search',
    description:
      'Search the notes in MEMORY.md and memory/*.md by keywords, best first. Use it for earlier decisions and preferences.',
    parameters: { query: z.string().trim().min(1) },
    readOnly: true,
    isConcurrencySafe: () => true,
    output: {
      schema: z.object({
        results: z.array(z.object({ path: z.string(), line: z.int(), text: z.string(), score: z.number() })),
        skipped: z.array(z.string()),
      }),
      render(_args, { results, skipped }) {
        const found = results.map(({ path, line, text }) => `${path}:${line}: ${text}`).join('\n\n')
        const note = skipped.length > 0 ? `\nNot searched, being over 4 MB: ${skipped.join(', ')}` : ''
        return [{ type: 'text', text: (found || 'No note fits. Try other words.') + note }]
      },
    },
    display: {
      title: ({ query }) => query,
      view: (_args, { results }) => ({
        kind: 'matches',
        files: results.map(({ path, line, text }) => ({ path, lines: [{ line, text }] })),
      }),
    },
    async execute({ query }) {
      const { rank } = await import('./rank.ts')
      const files = memoryFiles(workspace)
      const notes = files
        .filter(({ size }) => size <= MAX_FILE_BYTES)
        .map((file) => ({ ...file, lines: readLines(file, workspace) }))
      const skipped = files.flatMap(({ path, size }) => (size > MAX_FILE_BYTES ? path : []))
      return { results: rank(query, notes, maxResults), skipped }
    },
  })
}
