import type { Message, ToolInfo } from '@tackle/host'
import type { Example } from './jobs.ts'
import { restated } from './restate.ts'

/** Examples as turns of a conversation. */
export function exampleTurns(examples: readonly Example[], shown: readonly ToolInfo[]): Message[] {
  const readers = new Set(shown.flatMap(({ tool, name }) => (tool.readOnly ? name : [])))
  return examples.flatMap((example, index) => toMessages(example, index, readers))
}

function toMessages({ prompt, calls, answer }: Example, index: number, readers: ReadonlySet<string>): Message[] {
  const steps = calls.flatMap(({ tool: name, args, result }, step): Message[] => {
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
