import type { Message, ToolExample, ToolInfo } from '@tackle/host'
import { restated } from './follow-through.ts'

const MAX_FITTING = 2
/** Beside a good fit, a poor one misleads, and takes time to read. */
const MIN_SHARE_OF_BEST = 0.25

/**
 * The examples of the tools that are shown, as turns of a conversation. A small model copies the last one that it saw, so
 * those that fit the request come last. The others are the same for every request, and stay in the model's cache.
 */
export function exampleTurns(shown: readonly ToolInfo[], request: string): Message[] {
  const readers = new Set(shown.flatMap(({ tool, name }) => (tool.readOnly ? name : [])))
  const examples = usableExamples(shown)
  return [...examples.filter(({ when }) => !when), ...fitting(examples, request).slice(-MAX_FITTING)].flatMap(
    (example, index) => toMessages(example, index, readers),
  )
}

/** The tools that the examples which fit a request call, each list in the order of its example. */
export function routesFor(shown: readonly ToolInfo[], request: string): string[][] {
  const examples = fitting(usableExamples(shown), request)
  // A match of one character is how an example fits any request at all.
  if (!examples.some((example) => fitOf(example, request) > 1)) return []
  return examples.map(({ calls }) => calls.map(({ tool = '' }) => tool))
}

/** With the name by which the model knows each tool. An example that calls a hidden tool is left out. */
function usableExamples(shown: readonly ToolInfo[]): ToolExample[] {
  const wireNames = new Map(shown.map(({ tool, name }) => [tool.name, name]))
  const examples = shown.flatMap(({ tool }) =>
    (tool.short?.examples ?? []).map((example) => ({
      ...example,
      calls: example.calls.map((call) => ({ ...call, tool: wireNames.get(call.tool ?? tool.name) })),
    })),
  )
  return examples.filter(({ calls }) => calls.every(({ tool }) => tool))
}

/** The best fit comes last. */
function fitting(examples: readonly ToolExample[], request: string): ToolExample[] {
  const fit = (example: ToolExample) => fitOf(example, request)
  const least = Math.max(1, ...examples.map((example) => fit(example) * MIN_SHARE_OF_BEST))
  return examples.filter((example) => fit(example) >= least).sort((a, b) => fit(a) - fit(b))
}

function fitOf({ when }: ToolExample, request: string): number {
  return (when && request.match(when)?.[0].length) ?? 0
}

function toMessages({ prompt, calls, answer }: ToolExample, index: number, readers: ReadonlySet<string>): Message[] {
  const steps = calls.flatMap(({ tool: name = '', args, result }, step): Message[] => {
    // Nine letters and digits, which is all that Mistral accepts.
    const id = `ex${String(index * 100 + step).padStart(7, '0')}`
    return [
      {
        role: 'assistant',
        model: 'example',
        content: [{ type: 'tool_call', id, name, arguments: JSON.stringify(args) }],
      },
      { role: 'tool', id, name, isError: false, content: [{ type: 'text', text: result }] },
      ...(readers.has(name) ? [fromUser(`<notice>${restated(prompt)}</notice>`)] : []),
    ]
  })
  return [
    fromUser(prompt),
    ...steps,
    { role: 'assistant', model: 'example', content: [{ type: 'text', text: answer }] },
  ]
}

function fromUser(text: string): Message {
  return { role: 'user', content: [{ type: 'text', text }] }
}
