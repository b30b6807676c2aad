import { type Content, type Message, type ModelRequest, textOf, type WireSchema } from '@tackle/host'
import { tryParseJson } from '@tackle/plumbing'

/** The same request with no tool, call or result in it but as text, in the form that most open models are trained on. */
export function withToolsAsText(request: ModelRequest): ModelRequest {
  const { system, tools } = request
  return {
    ...request,
    // The tools come first, where a cached prefix has them whatever the folder and its instructions.
    system: [tools.length > 0 && describeTools(tools), system].filter(Boolean).join('\n\n'),
    tools: [],
    messages: asText(request.messages),
    resetAt: asText(request.messages.slice(0, request.resetAt)).length,
  }
}

function describeTools(tools: readonly WireSchema[]): string {
  const list = spacedJson(tools.map((tool) => ({ type: 'function', function: tool })))
  return [
    'You have access to the following tools:',
    `<tools>${list}</tools>`,
    '',
    'To call a tool, reply in exactly this format, with no other text:',
    '<tool_call>[{"name": "tool_name", "arguments": {"argument1": "value1"}}]</tool_call>',
    'The result comes back in <tool_response> tags. When the job is done, answer in plain text.',
  ].join('\n')
}

function asText(messages: readonly Message[]): Message[] {
  const result: Message[] = []
  for (const message of messages) {
    const plain = toPlain(message)
    const last = result.at(-1)
    // Such templates often insist that the roles alternate.
    if (last?.role === 'user' && plain.role === 'user') {
      result[result.length - 1] = { role: 'user', content: [...last.content, ...plain.content] }
    } else result.push(plain)
  }
  return result
}

function toPlain(message: Message): Message {
  if (message.role === 'user') return message
  if (message.role === 'tool') {
    // A file that holds the closing tag must not be able to speak as the user.
    const body = textOf(message.content).replace(/<(?=\/tool_response>)/gi, '&lt;')
    const text = `<tool_response>\n${message.isError ? 'Error: ' : ''}${body}\n</tool_response>`
    const images = message.content.filter((part) => part.type === 'image')
    return { role: 'user', content: [{ type: 'text', text } satisfies Content, ...images] }
  }
  const calls = message.content
    .filter((part) => part.type === 'tool_call')
    .map((call) => ({ name: call.name, arguments: tryParseJson(call.arguments) }))
  if (calls.length === 0) return message
  const others = message.content.filter((part) => part.type !== 'tool_call')
  return { ...message, content: [...others, { type: 'text', text: `<tool_call>${spacedJson(calls)}</tool_call>` }] }
}

/** JSON as Python prints it, which is how models saw it in training and how they write it. */
function spacedJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '')
}
