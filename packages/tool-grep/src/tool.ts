import { defineTool, type Tool } from '@tackle/host'
import type { Workspace } from '@tackle/workspace'
import type { EngineSetting } from './engines/choose.ts'
import { matchesView, renderFound } from './render.ts'
import { DEFAULT_HEAD_LIMIT, Found, parameters } from './schema.ts'
import { SHORT_GREP } from './short.ts'

const DESCRIPTION =
  'Search file contents in any encoding. Prefer it to grep in the shell. ' +
  'pattern is a ripgrep regex (no lookaround), or plain text with literal; with multiline it can span lines and . ' +
  'matches newlines. path is a file or folder (default: the working folder); glob (*.ts, !test) and type (py) filter ' +
  'files. output_mode: content (default, path:line:text), files or count. context, before and after add lines. ' +
  `Page with offset and head_limit (default ${DEFAULT_HEAD_LIMIT}). Skips secrets, and what .gitignore lists unless include_ignored.`

export function grepTool(workspace: Workspace, config: { engine: EngineSetting; timeoutMs: number }): Tool {
  let engine: { ripgrep: string | undefined } | undefined
  return defineTool({
    name: 'grep',
    description: DESCRIPTION,
    short: SHORT_GREP,
    parameters,
    argumentAliases: {
      pattern: ['query', 'regex'],
      path: ['file_path', 'directory', 'dir_path'],
      glob: ['include'],
      ignore_case: ['-i', 'case_insensitive'],
      context: ['-C'],
      before: ['-B'],
      after: ['-A'],
      head_limit: ['limit'],
    },
    readOnly: true,
    access: ({ path }) => ({ read: [path || '.'] }),
    isConcurrencySafe: () => true,
    timeoutMs: config.timeoutMs,
    output: { schema: Found, render: (args, found) => [{ type: 'text', text: renderFound(args, found) }] },
    display: {
      title: ({ pattern, path }) => (path ? `${pattern} in ${path}` : pattern),
      view: (_args, found) => matchesView(found),
    },
    async execute(args, exec) {
      engine ??= { ripgrep: await (await import('./engines/choose.ts')).findRipgrep(config.engine) }
      const { search } = await import('./search.ts')
      return search(args, workspace, engine.ripgrep, exec)
    },
  })
}
