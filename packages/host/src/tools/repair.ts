import { isObject, type JsonObject, tryParseJson } from '@tackle/plumbing'
import type { JsonSchema } from './define.ts'
import { loosely } from './names.ts'
import { followRef, requiredOf } from './wire.ts'

/** Mends the slips that models make in arguments, where the schema leaves no doubt. A string that may stay one does. */
export function repair(value: unknown, schema: JsonSchema, root: JsonSchema = schema): unknown {
  const options = optionsOf(schema, root)
  const converted = typeof value === 'string' ? fromString(value, options) : value
  const [only, ...others] = options.filter((option) => allows(option, converted))
  if (!only || others.length > 0) return converted
  if (Array.isArray(converted)) return converted.map((item) => repair(item, followRef(only.items, root), root))
  return isObject(converted) ? repairObject(converted, only, root) : converted
}

function repairObject(value: JsonObject, schema: JsonSchema, root: JsonSchema): JsonObject {
  const properties = isObject(schema.properties) ? schema.properties : {}
  const names = Object.keys(properties)
  const entries: [string, unknown][] = []
  for (const [given, item] of Object.entries(value)) {
    const respelt = () => names.find((name) => loosely(name) === loosely(given) && !Object.hasOwn(value, name))
    const name = names.includes(given) ? given : respelt()
    if (name === undefined || entries.some(([taken]) => taken === name)) {
      entries.push([given, item])
      continue
    }
    const property = followRef(properties[name], root)
    const takesNull = () => optionsOf(property, root).some((option) => typesOf(option).includes('null'))
    if (item === null && !requiredOf(schema).includes(name) && !takesNull()) continue
    entries.push([name, repair(item, property, root)])
  }
  return Object.fromEntries(entries)
}

function fromString(text: string, options: JsonSchema[]): unknown {
  if (options.some((option) => allows(option, text))) return text
  const parsed = tryParseJson(/^\s*(true|false)\s*$/i.test(text) ? text.toLowerCase() : text)
  return parsed !== undefined && options.some((option) => allows(option, parsed)) ? parsed : text
}

/** The branches of a union, or the schema alone. */
function optionsOf(schema: JsonSchema, root: JsonSchema): JsonSchema[] {
  const union = schema.anyOf ?? schema.oneOf
  return Array.isArray(union) ? union.map((branch) => followRef(branch, root)) : [schema]
}

function allows(schema: JsonSchema, value: unknown): boolean {
  const types = typesOf(schema)
  const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value
  return types.length === 0 || types.includes(type) || (type === 'number' && types.includes('integer'))
}

function typesOf(schema: JsonSchema): unknown[] {
  return [schema.type ?? []].flat()
}
