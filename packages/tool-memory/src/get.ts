import { defineTool, type Tool } from '@tackle/host'
import { didYouMean } from '@tackle/text'
import * as z from 'zod'
import { memoryFiles, type Paths, readLines } from './files.ts'

const DEFAULT_LINES = 200

export function memoryGetTool(workspace: Paths): Tool {
  return defineTool({
    name: 'memory_get',
    description: `Read a memory file: \`lines\` lines (${DEFAULT_LINES}) starting at line \`from\` (1).`,
    parameters: { path: z.string(), from: z.int().min(1).optional(), lines: z.int().min(1).optional() },
    readOnly: true,
    isConcurrencySafe: () => true,
    output: {
      schema: z.object({ path: z.string(), from: z.int(), lines: z.array(z.string()), totalLines: z.int() }),
      render(_args, { from, lines, totalLines }) {
        const next = from + lines.length
        const more = next <= totalLines ? [`[${totalLines} lines in all. Go on with from=${next}.]`] : []
        return [{ type: 'text', text: [...lines.map((line, i) => `${from + i}\t${line}`), ...more].join('\n') }]
      },
    },
    display: { title: ({ path }) => path },
    execute({ path, from = 1, lines = DEFAULT_LINES }) {
      const files = [...memoryFiles(workspace)]
      const { real } = workspace.resolve(path, 'read')
      const file = files.find((candidate) => candidate.real === real)
      const paths = files.map((candidate) => candidate.path)
      if (!file) throw new Error(`${path} is not a memory file. ${didYouMean(path, paths)}`)
      const all = [...readLines(file, workspace)]
      if (from > all.length) throw new Error(`${file.path} has only ${all.length} lines. Lower from.`)
      return { path: file.path, from, lines: all.slice(from - 1, from - 1 + lines), totalLines: all.length }
    },
  })
}
