import { catalog } from '@tackle/catalog'
import type { JsonSchema, ToolInfo } from '@tackle/host'
import { isObject } from '@tackle/plumbing'
import { type Scope, tempWorkspace, testAgent } from '@tackle/testkit'
import * as z from 'zod'

export interface BuiltInPlugin {
  name: string
  config: JsonSchema
  tools: ToolInfo[]
}

/** Gives each tool that needs something behind it that something. */
const FILES = {
  'MEMORY.md': 'A note.',
  '.agents/skills/example/SKILL.md': '---\ndescription: An example.\n---\n',
}
const ROWS = [
  { id: 'channels', config: { destinations: { ops: { type: 'webhook', url: 'http://localhost' } } } },
  { id: 'tool-browser', config: { executable: 'chromium' } },
  { id: 'tool-web', config: { search: { backend: 'searxng', url: 'http://localhost' } } },
  { id: 'policy', config: { agents: { list: [{ id: 'example' }] } } },
]

/** Every built-in plugin, with the schemas of its config and of its tools. */
export async function builtInPlugins(t: Scope): Promise<BuiltInPlugin[]> {
  // The sandbox has no tool, and would change the shell's description.
  const extra = catalog.plugins
    .filter(({ name, tools }) => tools.length > 0 || name === '@tackle/channels')
    .map(({ name }) => ({ name }))
  const rows = extra.map((row) => ({ ...row, ...ROWS.find(({ id }) => row.name === `@tackle/${id}`) }))
  const workspace = tempWorkspace(t, { ...FILES, 'all.yml': JSON.stringify({ extends: 'assistant', plugins: rows }) })
  const permitted = (
    await testAgent(t, { workspace, preset: workspace.path('all.yml'), hasUser: true })
  ).permittedTools()

  return Promise.all(
    catalog.plugins.map(async ({ name, load, tools }) => {
      const module = await load()
      const config = isObject(module) && module.Config instanceof z.ZodType ? module.Config : z.object({})
      return { name, config: inputSchema(config), tools: permitted.filter((tool) => tools.includes(tool.name)) }
    }),
  )
}

export function inputSchema(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })
}
