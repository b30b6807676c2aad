import type { Message, ToolExample, ToolInfo } from '@tackle/host'
import { restated } from './follow-through.ts'

const MAX_FITTING = 2

/**
 * The examples of the tools that are shown, as turns of a conversation. A small model copies the last one that it saw, so
 * those that fit the request come last. The others are the same for every request, and stay in the model's cache.
 */
export function exampleTurns(shown: readonly ToolInfo[], request: string): Message[] {
  const wireNames = new Map(shown.map(({ tool, name }) => [tool.name, name]))
  const readers = new Set(shown.flatMap(({ tool, name }) => (tool.readOnly ? name : [])))
  const examples = shown.flatMap(({ tool }) =>
    (tool.short?.examples ?? []).map((example) => ({
      ...example,
      calls: example.calls.map((call) => ({ ...call, tool: wireNames.get(call.tool ?? tool.name) })),
    })),
  )
  const usable = examples.filter(({ calls }) => calls.every(({ tool }) => tool))
  const fit = ({ when }: ToolExample) => (when && request.match(when)?.[0].length) ?? 0
  const fitting = usable.filter((example) => fit(example) > 0).sort((a, b) => fit(a) - fit(b))
  return [...usable.filter(({ when }) => !when), ...fitting.slice(-MAX_FITTING)].flatMap((example, index) =>
    toMessages(example, index, readers),
  )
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
