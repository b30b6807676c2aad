import { defineTool, type Tool } from '@tackle/host'
import { clip, findOddity, findSlip, refusal } from '@tackle/text'
import type { FileChange, Workspace } from '@tackle/workspace'
import * as z from 'zod'
import { type Edit, findMatches } from './match.ts'
import { SHORT_EDIT } from './short/edit.ts'
import { Written, withEncoding, withWarning } from './written.ts'

/** The model wrote the change, so it needs only enough of the diff to see where that landed. */
const DIFF_FOR_MODEL = { maxBytes: 4096, maxLines: 60 }

const Edited = Written.omit({ lines: true }).extend({ count: z.number().describe('How many matches were replaced') })

export function editFileTool(workspace: Workspace): Tool {
  return defineTool({
    name: 'edit_file',
    aliases: ['edit'],
    description:
      'Replace literal text in a file. old_string must match exactly, without line numbers, and only once unless ' +
      'replace_all. The encoding and line ends are kept. Leave encoding and force out unless asked for.',
    short: SHORT_EDIT,
    parameters: {
      path: z.string(),
      old_string: z.string().min(1, 'must not be empty; to insert, give a nearby line and repeat it in new_string'),
      new_string: z.string(),
      replace_all: z.boolean().optional(),
      encoding: z.string().optional(),
      force: z.boolean().optional(),
    },
    argumentAliases: {
      path: ['file_path', 'filename', 'file', 'target_file', 'absolute_path'],
      old_string: ['old_text', 'old_str'],
      new_string: ['new_text', 'new_str'],
    },
    access: ({ path }) => ({ read: [path], write: [path] }),
    output: {
      schema: Edited,
      render: (args, edited) => [
        { type: 'text', text: withWarning(render(edited), findOddity(args.old_string, args.new_string)) },
      ],
    },
    display: {
      title: ({ path }) => path,
      preview: (args, agent) => workspace.preview(changeFor(args), agent),
      view: (_args, { diff }) => ({ kind: 'diff', diff }),
    },
    async execute(args, exec) {
      const tally = { count: 0 }
      const written = await workspace.change(changeFor(args, tally), exec)
      return { ...written, ...tally }
    },
  })
}

interface Arguments extends Edit {
  encoding?: string | undefined
  force?: boolean | undefined
}

function changeFor(args: Arguments, tally = { count: 0 }): FileChange {
  const { path, encoding, force } = args
  const edit = (text: string) => {
    const { count, replacements } = findMatches(text, args)
    const slip = !force && findSlip(args.old_string, args.new_string)
    if (slip) throw refusal(path, slip)
    tally.count = count
    return replacements
  }
  return { kind: 'edit', path, encoding, edit, checkLoss: !force }
}

function render(edited: z.output<typeof Edited>): string {
  const { action, count, diff } = edited
  if (action === 'unchanged') {
    return `${withEncoding(edited)} is unchanged: new_string is the same as old_string, line ends aside.`
  }
  const hunks = clip(diff.slice(diff.indexOf('\n@@') + 1), DIFF_FOR_MODEL).text.trimEnd()
  return `Replaced ${count} ${count === 1 ? 'match' : 'matches'} in ${withEncoding(edited)}.\n${hunks}`
}
