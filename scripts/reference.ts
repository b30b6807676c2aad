// Writes docs/reference.md from the schemas of the built-in plugins. With --check, fails if the page is stale.

import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import type { JsonSchema } from '@tackle/host'
import { isObject } from '@tackle/plumbing'
import { smoke } from '@tackle/testkit'
import { type BuiltInPlugin, builtInPlugins } from './built-ins.ts'

const PAGE = 'docs/reference.md'
const INTRO = `# Tool and config reference

Generated from the schemas by \`npm run refresh\`. Each description is the one that the model gets on Linux with bash.
A plugin's config goes under \`config\` in its row: see [presets](presets.md).`

await smoke(async (t) => {
  const sections = (await builtInPlugins(t)).map(describePlugin)
  const page = `${[INTRO, ...sections.flat()].join('\n\n')}\n`
  if (!process.argv.includes('--check')) writeFileSync(PAGE, page)
  else if (!existsSync(PAGE) || readFileSync(PAGE, 'utf8') !== page)
    throw new Error(`${PAGE} is stale. Run: npm run refresh`)
})

function describePlugin(plugin: BuiltInPlugin): string[] {
  return [
    `## ${plugin.name}`,
    table('Config key', plugin.config) ?? 'No config keys.',
    ...plugin.tools.flatMap(({ name, description, parameters }) => [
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
