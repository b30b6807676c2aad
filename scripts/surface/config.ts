import { isObject } from '@tackle/plumbing'
import type { Scope } from '@tackle/testkit'
import { configSchema } from '../../packages/host/src/models/config.ts'
import { PresetSchema } from '../../packages/host/src/preset/preset-file.ts'
import { builtInPlugins, inputSchema } from '../built-ins.ts'
import { anyOf, listOf, memberName, type ObjectShape, type Shape, type Surface } from './shape.ts'

/** The keys of config.yml, of a preset and of each plugin, and each tool's arguments. */
export async function configSurface(t: Scope): Promise<Surface> {
  const roots: Surface['roots'] = {
    'config.yml': shapeOf(inputSchema(configSchema())),
    preset: shapeOf(inputSchema(PresetSchema)),
  }
  for (const { name, config, tools } of await builtInPlugins(t)) {
    roots[name] = shapeOf(config)
    for (const tool of tools) roots[`tool ${tool.name}`] = shapeOf(tool.parameters)
  }
  return { direction: 'in', roots, types: {} }
}

function shapeOf(schema: unknown): Shape {
  if (!isObject(schema)) return 'unknown'
  const values = 'const' in schema ? [schema.const] : schema.enum
  if (Array.isArray(values)) return anyOf(values.map((value) => JSON.stringify(value)))
  const branches = schema.anyOf ?? schema.oneOf
  if (Array.isArray(branches)) return anyOf(branches.map(shapeOf))
  if (Array.isArray(schema.type)) return anyOf(schema.type.map((type) => shapeOf({ ...schema, type })))
  if (schema.type === 'array') return listOf(shapeOf(schema.items))
  if (schema.type !== 'object') return String(schema.type ?? 'unknown')

  const required = Array.isArray(schema.required) ? schema.required : []
  const members: ObjectShape['members'] = {}
  for (const [key, value] of Object.entries(isObject(schema.properties) ? schema.properties : {})) {
    members[memberName(key, !required.includes(key))] = shapeOf(value)
  }
  if (isObject(schema.additionalProperties)) members['*?'] = shapeOf(schema.additionalProperties)
  return { members }
}
