import { defineTool } from '@tackle/host'
import * as z from 'zod'

export const explainTool = defineTool({
  name: 'policy_explain',
  description: 'Say why a tool is or is not available to you, down to the deciding file and line.',
  parameters: { tool: z.string().trim().min(1) },
  readOnly: true,
  isConcurrencySafe: () => true,
  output: {
    schema: z.object({ name: z.string(), visible: z.boolean(), status: z.string(), reason: z.string() }),
    render: (_args, { name, visible, reason }) => [
      { type: 'text', text: `${name} is ${visible ? 'visible' : 'not visible'}: ${reason}` },
    ],
  },
  display: { title: ({ tool }) => tool },
  execute({ tool }, { agent }) {
    const [explanation] = agent.explain([tool])
    if (!explanation) throw new Error(`Nothing is known of ${tool}.`)
    const { name, status, reason } = explanation
    return { name, visible: status === 'visible', status, reason }
  },
})
