import { defineTool, type Tool } from '@tackle/host'
import * as z from 'zod'
import type { Backend } from './backends.ts'

const DEFAULT_COUNT = 5
const MAX_COUNT = 20

export function webSearchTool(backend: Backend, timeoutMs: number): Tool {
  return defineTool({
    name: 'web_search',
    description: `Search the web. Gives the title, URL and a snippet of \`count\` results (${DEFAULT_COUNT}).`,
    parameters: { query: z.string().trim().min(1), count: z.int().min(1).max(MAX_COUNT).optional() },
    // It reaches only the server that the user configured, so there is no new host to ask about.
    readOnly: true,
    isConcurrencySafe: () => true,
    timeoutMs,
    output: {
      schema: z.object({
        results: z.array(z.object({ title: z.string(), url: z.string(), snippet: z.string() })),
        failedEngines: z.array(z.string()).optional(),
      }),
      render(_args, { results, failedEngines }) {
        const hits = results.map(({ title, url, snippet }, i) => `${i + 1}. ${title} <${url}>\n${snippet}`.trim())
        if (failedEngines)
          hits.push(`[Results may be missing, since these engines failed: ${failedEngines.join(', ')}.]`)
        return [{ type: 'text', text: hits.join('\n\n') || 'No results. Try other words.' }]
      },
    },
    display: { title: ({ query }) => query },
    async execute({ query, count = DEFAULT_COUNT }, { signal }) {
      const { searchWeb } = await import('./backends.ts')
      return searchWeb(backend, query, count, signal)
    },
  })
}
