import { events, setEnv } from '../../http/test/wire-server.ts'
import { chat } from '../../model-openai/test/chat.ts'

export const KEY = 'sk-ant-test-0123456789'

export const text = (words) => [
  { type: 'text', text: '' },
  { type: 'text_delta', text: words },
]

export const thinking = (words, signature) => [
  { type: 'thinking', thinking: '', signature: '' },
  { type: 'thinking_delta', thinking: words },
  { type: 'signature_delta', signature },
]

export const toolUse = (id, ...pieces) => [
  { type: 'tool_use', id, name: 'echo', input: {} },
  ...pieces.map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
]

/** The events of a message. Each block is its start and then its deltas. */
export function eventsOf(blocks, stopReason = 'end_turn') {
  const usage = { input_tokens: 10, cache_creation_input_tokens: 20, cache_read_input_tokens: 70, output_tokens: 1 }
  return [
    { type: 'message_start', message: { role: 'assistant', content: [], usage } },
    { type: 'ping' },
    ...blocks.flatMap(([start, ...deltas], index) => [
      { type: 'content_block_start', index, content_block: start },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: stopReason }, usage: { output_tokens: 5, input_tokens: null } },
    { type: 'message_stop' },
  ]
}

export const message = (blocks, stopReason = undefined) => events(...eventsOf(blocks, stopReason))

export function claude(t, handlers, options = {}) {
  setEnv(t, { ANTHROPIC_API_KEY: KEY })
  return chat(t, handlers, { model: 'anthropic/m', ...options })
}
