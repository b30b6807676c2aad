import { type Content, defineTool, type Guard, type Tool } from '@tackle/host'
import * as z from 'zod'
import type { Browsers } from './browsers.ts'
import { webUrl } from './url.ts'

const LOOKING = ['open', 'snapshot', 'scroll', 'back', 'tabs', 'screenshot', 'close'] as const
const INPUT = ['click', 'type', 'select', 'press'] as const

const Arguments = z.object({
  action: z.enum([...LOOKING, ...INPUT]),
  url: z.string().optional().describe('For open.'),
  ref: z.string().optional().describe('An element of the last snapshot, such as e5.'),
  text: z
    .string()
    .optional()
    .describe("What to type, an option's label, a key (Enter), up or down, or a tab's number."),
})

const Place = { url: z.string(), title: z.string() }
const Value = z.object({
  ...Place,
  snapshot: z.string().optional(),
  /** The line at which the rest of the snapshot begins. */
  next: z.int().optional(),
  tabs: z.array(z.object({ ...Place, isCurrent: z.boolean() })).optional(),
  jpeg: z.string().optional(),
  notes: z.array(z.string()),
})

export type BrowserArguments = z.output<typeof Arguments>
export type BrowserValue = z.output<typeof Value>

export function browserTool(browsers: Browsers, timeoutMs: number): Tool {
  return defineTool({
    name: 'browser',
    description:
      'Use a web browser. Each action returns the page as a snapshot, whose [ref=…] marks name its elements.',
    parameters: Arguments.shape,
    groups: ['ui'],
    access: ({ action, url }) => (action === 'open' ? { url: webUrl(url).href } : {}),
    timeoutMs,
    output: { schema: Value, render: (_args, value) => render(value) },
    display: { title: ({ action, url, ref }) => `${action} ${(action === 'open' ? url : ref) ?? ''}`.trim() },
    execute: (args, exec) => browsers.perform(args, exec),
  })
}

/** A click or a key can change things on the far side. */
export function readOnlyGuard(tool: Tool, isAlwaysOn: boolean): Guard {
  return (call) => {
    if (call.tool !== tool || !(isAlwaysOn || call.agent.isPlanning)) return undefined
    const { action } = Arguments.parse(call.args)
    const isInput = INPUT.some((name) => name === action)
    return isInput ? { kind: 'deny', reason: `The browser cannot ${action} in read-only mode.` } : undefined
  }
}

function render({ url, title, snapshot, next, tabs = [], jpeg, notes }: BrowserValue): Content[] {
  const lines = [
    ...tabs.map((tab, index) => `Tab ${index + 1}${tab.isCurrent ? ' (current)' : ''}: ${tab.title} <${tab.url}>`),
    url && `${title} <${url}>`.trim(),
    ...notes,
    snapshot,
    next !== undefined && `[There is more. Use the action snapshot with text "${next}".]`,
  ]
  const text: Content = { type: 'text', text: lines.filter(Boolean).join('\n') }
  return jpeg ? [text, { type: 'image', mimeType: 'image/jpeg', data: jpeg }] : [text]
}
