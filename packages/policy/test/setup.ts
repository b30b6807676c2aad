import { defineTool } from '@tackle/host'
import { tempWorkspace, testAgent } from '@tackle/testkit'

export const TOOLS = ['read_file', 'write_file', 'edit_file', 'grep', 'bash', 'process', 'web_fetch', 'message']
TOOLS.push('session_status', 'browser', 'jira')

/** A plugin of tools that do nothing, each given as a name or as some fields. */
export function toolsPlugin(tools) {
  return {
    inject: ['tools'],
    apply(ctx) {
      for (const tool of tools) {
        const fields = typeof tool === 'string' ? { name: tool } : tool
        ctx.tools.register(defineTool({ description: 'A tool.', parameters: {}, execute: () => 'ran', ...fields }))
      }
    },
  }
}

/** Opens an agent under a policy file, given as a value or as its content, and under the config of the preset row. */
export async function openWithPolicy(t, policy, { tools = TOOLS, file = 'policy.json', row, ...options } = {}) {
  const isContent = typeof policy === 'string' || policy instanceof Uint8Array
  const workspace = tempWorkspace(t, {
    [file]: isContent ? policy : JSON.stringify(policy, null, 2),
    'preset.yml': `plugins:\n  - id: policy\n    config: ${JSON.stringify(row ?? {})}\n`,
  })
  const warnings = []
  const agent = await testAgent(t, {
    workspace,
    preset: workspace.path('preset.yml'),
    policy: workspace.path(file),
    plugin: toolsPlugin(tools),
    onWarning: (text) => warnings.push(text),
    ...options,
  })
  return { agent, warnings, workspace, visible: visibleTo(agent) }
}

export function visibleTo(agent) {
  return agent.wireSchemas().map(({ name }) => name)
}
