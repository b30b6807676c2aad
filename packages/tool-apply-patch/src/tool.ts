import { defineTool, type Tool } from '@tackle/host'
import { findOddity, findSlip, refusal } from '@tackle/text'
import type { FileChange, Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { replacementsFor } from './locate.ts'
import { type Hunk, type Operation, parsePatch } from './parse.ts'

const DESCRIPTION = `Change several files, all or nothing, keeping encodings and line ends. Add and move never overwrite.
*** Begin Patch
*** Add File: new.txt
+line
*** Update File: a.py
*** Move to: b.py (optional)
@@ def f(): (optional: a line above the hunk)
 context, about 3 lines each side
-old
+new
*** Delete File: old.txt
*** End Patch`

const Patched = z.lazy(() =>
  z.object({
    files: z.array(
      z.object({
        path: z.string(),
        action: z.string(),
        encoding: z.string().optional(),
        lines: z.object({ before: z.number(), after: z.number() }).optional().describe('Of a file that is replaced'),
      }),
    ),
    diff: z.string(),
  }),
)

export function applyPatchTool(workspace: Workspace): Tool {
  return defineTool({
    name: 'apply_patch',
    aliases: ['apply-patch'],
    description: DESCRIPTION,
    parameters: { input: z.string() },
    argumentAliases: { input: ['patch', 'patch_text'] },
    access({ input }) {
      const changes = changesOf(input)
      const read = changes.filter(({ kind }) => kind !== 'write').map(({ path }) => path)
      return { read: [...new Set(read)], write: pathsOf(changes) }
    },
    output: {
      schema: Patched,
      render: ({ input }, { files }) => [
        { type: 'text', text: [...files.map(describe), ...warningsOf(input)].join('\n') },
      ],
    },
    display: {
      title: ({ input }) => pathsOf(changesOf(input)).join(', '),
      preview: ({ input }, agent) => workspace.preview(changesOf(input), agent),
      view: (_args, { diff }) => ({ kind: 'diff', diff }),
    },
    async execute({ input }, exec) {
      const results = await workspace.change(changesOf(input), exec)
      const files = results.map(({ path, action, encoding, lines }) => ({ path, action, encoding, lines }))
      return { files, diff: results.map(({ diff }) => diff).join('') }
    },
  })
}

function changesOf(input: string): FileChange[] {
  return parsePatch(input).flatMap((operation): FileChange[] => {
    const { path } = operation
    if (operation.kind === 'add') return [{ kind: 'write', path, content: operation.content, checkLoss: true }]
    if (operation.kind === 'delete') return [{ kind: 'delete', path }]
    const { hunks, moveTo } = operation
    const changes: FileChange[] = []
    const edit = (text: string) => {
      const replacements = replacementsFor(text, hunks, path)
      for (const hunk of hunks) {
        const slip = findSlip(...sidesOf(hunk))
        if (slip) throw refusal(path, slip)
      }
      return replacements
    }
    if (hunks.length > 0) changes.push({ kind: 'edit', path, edit, checkLoss: true })
    if (moveTo !== undefined && moveTo !== path) changes.push({ kind: 'move', path, to: moveTo })
    return changes
  })
}

/** The text before and after. */
function sidesOf({ lines }: Hunk): [string, string] {
  const without = (other: string) => lines.flatMap(({ mark, text }) => (mark === other ? [] : text)).join('\n')
  return [without('+'), without('-')]
}

function warningsOf(input: string): string[] {
  const textsOf = (operation: Operation): [string, string][] => {
    if (operation.kind === 'add') return [['', operation.content]]
    return operation.kind === 'update' ? operation.hunks.map(sidesOf) : []
  }
  const oddities = parsePatch(input)
    .flatMap(textsOf)
    .flatMap((sides) => findOddity(...sides) ?? [])
  return [...new Set(oddities)].map((oddity) => `[Warning: ${oddity}]`)
}

function pathsOf(changes: FileChange[]): string[] {
  return [...new Set(changes.flatMap((change) => (change.kind === 'move' ? [change.path, change.to] : change.path)))]
}

function describe({ path, action, encoding = 'utf-8', lines }: z.output<typeof Patched>['files'][number]): string {
  const counts = lines ? `. Lines: ${lines.before} before, ${lines.after} now.` : ''
  return `${action === 'moved' ? 'moved to' : action} ${path}${encoding === 'utf-8' ? '' : ` (${encoding})`}${counts}`
}
