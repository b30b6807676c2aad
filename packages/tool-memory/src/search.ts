import { setImmediate } from 'node:timers/promises'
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
    async execute({ query }, { signal }) {
      const ranking = new (await import('./rank.ts')).Ranking(query, maxResults)
      const skipped: string[] = []
      const buffer = Buffer.allocUnsafe(MAX_FILE_BYTES)
      for (const file of memoryFiles(workspace)) {
        if (file.size > MAX_FILE_BYTES) skipped.push(file.path)
        else ranking.add(file.path, readLines(file, workspace, buffer))
        await setImmediate()
        signal.throwIfAborted()
      }
      return { results: ranking.best(), skipped }
    },
  })
}
