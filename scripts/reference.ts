// Writes docs/reference.md from the schemas of the built-in plugins. With --check, fails if the page is stale.

import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { catalog } from '@tackle/catalog'
import type { JsonSchema, ToolInfo } from '@tackle/host'
import { isObject } from '@tackle/host/internal'
import { smoke, tempWorkspace, testAgent } from '@tackle/testkit'
import * as z from 'zod'

const PAGE = 'docs/reference.md'
const INTRO = `# Tool and config reference

Generated from the schemas by \`npm run refresh\`. Each description is the one that the model gets on Linux with bash.
A plugin's config goes under \`config\` in its row: see [presets](presets.md).`

/** Gives each tool that needs something behind it that something. */
const FILES = {
  'MEMORY.md': 'A note.',
  '.agents/skills/example/SKILL.md': '---\ndescription: An example.\n---\n',
}
const ROWS = [{ id: 'tool-web', config: { search: { backend: 'searxng', url: 'http://localhost' } } }]

await smoke(async (t) => {
  // The sandbox has no tool, and would change the shell's description.
  const extra = catalog.plugins.filter(({ tools }) => tools.length > 0).map(({ name }) => ({ name }))
  const rows = extra.map((row) => ({ ...row, ...ROWS.find(({ id }) => row.name === `@tackle/${id}`) }))
  const workspace = tempWorkspace(t, { ...FILES, 'all.yml': JSON.stringify({ extends: 'standard', plugins: rows }) })
  const tools = (await testAgent(t, { workspace, preset: workspace.path('all.yml') })).permittedTools()

  const sections = await Promise.all(catalog.plugins.map(async (plugin) => describePlugin(plugin, tools)))
  const page = `${[INTRO, ...sections.flat()].join('\n\n')}\n`
  if (!process.argv.includes('--check')) writeFileSync(PAGE, page)
  else if (!existsSync(PAGE) || readFileSync(PAGE, 'utf8') !== page)
    throw new Error(`${PAGE} is stale. Run: npm run refresh`)
})

async function describePlugin(plugin: (typeof catalog.plugins)[number], tools: ToolInfo[]): Promise<string[]> {
  const module = await plugin.load()
  const config = isObject(module) && module.Config instanceof z.ZodType ? module.Config : z.object({})
  const keys = table('Config key', z.toJSONSchema(config, { io: 'input', unrepresentable: 'any' }))
  const own = tools.filter(({ name }) => plugin.tools.includes(name))
  return [
    `## ${plugin.name}`,
    keys ?? 'No config keys.',
    ...own.flatMap(({ name, description, parameters }) => [
      `### ${name}`,
      `\`\`\`text\n${description}\n\`\`\``,
      table('Argument', parameters) ?? 'No arguments.',
    ]),
  ]
}

function table(heading: string, schema: JsonSchema): string | undefined {
  const rows = [...new Set(rowsOf(schema, ''))]
  if (rows.length === 0) return undefined
  return [`| ${heading} | Type | Default | Meaning |`, '|---|---|---|---|', ...rows].join('\n')
}

/** A row for each key, at any depth. `*` stands for any key of a map, and `[]` for an item of a list. */
function rowsOf(schema: unknown, path: string): string[] {
  if (!isObject(schema)) return []
  const inside = (key: string) => (path ? `${path}.${key}` : key)
  const required = Array.isArray(schema.required) ? schema.required : []
  const own = Object.entries(isObject(schema.properties) ? schema.properties : {}).flatMap(([key, value]) => {
    const { default: preset, description = '' } = isObject(value) ? value : {}
    const fallback = preset !== undefined ? `\`${JSON.stringify(preset)}\`` : required.includes(key) ? 'required' : ''
    const cells = [`\`${inside(key)}\``, typeOf(value), fallback, description]
    return [
      `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |`,
      ...rowsOf(value, inside(key)),
    ]
  })
  const nested = [...rowsOf(schema.items, `${path}[]`), ...rowsOf(schema.additionalProperties, inside('*'))]
  return [...own, ...nested, ...branchesOf(schema).flatMap((branch) => rowsOf(branch, path))]
}

function typeOf(schema: unknown): string {
  if (!isObject(schema)) return 'any'
  const values = 'const' in schema ? [schema.const] : schema.enum
  if (Array.isArray(values)) return values.map((value) => `\`${value}\``).join(', ')
  const branches = branchesOf(schema)
    .map(typeOf)
    .filter((type) => type !== 'null')
  if (branches.length > 0) return [...new Set(branches)].join(' or ')
  return schema.type === 'array' ? `list of ${typeOf(schema.items)}` : String(schema.type ?? 'any')
}

function branchesOf({ anyOf, oneOf }: JsonSchema): unknown[] {
  return [anyOf ?? oneOf ?? []].flat()
}
