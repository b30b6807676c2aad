import { defineTool } from '@tackle/host'
import { testAgent } from '@tackle/testkit'
import * as z from 'zod'
import { events, wireServer } from '../../http/test/wire-server.ts'

export const IMAGE = { type: 'image', mimeType: 'image/png', data: 'aW1hZ2U=' }

export const chunk = (delta, finish = null) => ({ choices: [{ index: 0, delta, finish_reason: finish }] })
export const stream = (...deltas) => events(...deltas.map((delta) => chunk(delta)), chunk({}, 'stop'), '[DONE]')
export const say = (content) => stream({ content })
export const fragment = ({ name = undefined, args = undefined, ...rest }) => ({
  tool_calls: [{ ...rest, function: { name, arguments: args } }],
})
export const echo = (text, index = 0) =>
  fragment({ index, id: `id${index}`, name: 'echo', args: JSON.stringify({ text }) })

/** `echo` gives its text back, with an image if the text is "image". */
const tools = {
  inject: ['tools'],
  apply: (ctx) =>
    ctx.tools.register(
      defineTool({
        name: 'echo',
        description: 'Echo a text.',
        parameters: { text: z.string() },
        output: {
          schema: z.string(),
          render: (_args, text) => [{ type: 'text', text }, ...(text === 'image' ? [IMAGE] : [])],
        },
        execute: ({ text }) => text,
      }),
    ),
}

/** An agent with the tool `echo`, and a server that answers it with `handlers`. */
export async function chat(t, handlers, options = {}) {
  const server = await wireServer(t, handlers)
  const agent = await testAgent(t, { plugin: tools, model: 'openai-compatible/m', baseUrl: server.url, ...options })
  const warnings = () => agent.session.events.filter(({ type }) => type === 'warning').map(({ text }) => text)
  return { ...server, agent, warnings, send: (message = 'go') => agent.send(message).result }
}
