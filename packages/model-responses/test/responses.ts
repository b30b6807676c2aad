import { raw, setEnv } from '../../http/test/wire-server.ts'
import { chat } from '../../model-openai/test/chat.ts'

export const thought = (summary, encrypted = 'sealed') => ({
  type: 'reasoning',
  id: 'rs_1',
  summary: [{ type: 'summary_text', text: summary }],
  encrypted_content: encrypted,
})

export const said = (text, more = {}) => ({
  type: 'message',
  id: 'msg_1',
  role: 'assistant',
  status: 'completed',
  content: [{ type: 'output_text', text, annotations: [] }],
  ...more,
})

export const called = (id, text) => ({
  type: 'function_call',
  id: `fc_${id}`,
  call_id: id,
  name: 'echo',
  arguments: JSON.stringify({ text }),
})

/** The events of one item: it opens empty, fills by deltas, and is then sent whole. */
function eventsOfItem(item, output_index) {
  const at = { output_index, item_id: item.id }
  const empty = { reasoning: { summary: [] }, message: { content: [] }, function_call: { arguments: '' } }[item.type]
  return [
    { type: 'response.output_item.added', output_index, item: { ...item, ...empty } },
    ...(item.summary ?? []).flatMap((part, summary_index) => [
      { type: 'response.reasoning_summary_part.added', ...at, summary_index, part: { ...part, text: '' } },
      { type: 'response.reasoning_summary_text.delta', ...at, summary_index, delta: part.text },
    ]),
    ...(item.content ?? []).flatMap((part, content_index) => {
      const field = part.type === 'refusal' ? 'refusal' : 'text'
      return [
        { type: 'response.content_part.added', ...at, content_index, part: { ...part, [field]: '' } },
        { type: `response.${part.type}.delta`, ...at, content_index, delta: part[field] },
      ]
    }),
    ...(item.arguments ? [{ type: 'response.function_call_arguments.delta', ...at, delta: item.arguments }] : []),
    { type: 'response.output_item.done', output_index, item },
  ]
}

export function eventsOf(output, ending = {}) {
  const usage = { input_tokens: 100, input_tokens_details: { cached_tokens: 70 }, output_tokens: 5 }
  const response = { id: 'resp_1', object: 'response', status: 'completed', output, usage, error: null, ...ending }
  return [
    { type: 'response.created', response: { id: 'resp_1', object: 'response', status: 'in_progress', output: [] } },
    ...output.flatMap(eventsOfItem),
    { type: `response.${response.status}`, response },
  ]
}

export function streamOf(list) {
  const frame = (event, i) => `event: ${event.type}\ndata: ${JSON.stringify({ ...event, sequence_number: i })}\n\n`
  return raw(list.map(frame).join(''), 200, { 'content-type': 'text/event-stream' })
}

export const answer = (...output) => streamOf(eventsOf(output))

export function openai(t, handlers, options = {}) {
  setEnv(t, { OPENAI_API_KEY: 'sk-test-0123456789abcdef' })
  return chat(t, handlers, { model: 'openai/gpt-6-astra', ...options })
}
