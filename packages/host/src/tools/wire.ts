import { createHash } from 'node:crypto'
import { isObject, type JsonObject } from '@tackle/plumbing'
import type { JsonSchema } from './define.ts'
import { withTypes } from './typed-schema.ts'

const MAX_NAME_LENGTH = 64

/** A name that every provider accepts. The hash keeps two odd names apart. */
export function wireName(name: string): string {
  const plain = name.replace(/[^A-Za-z0-9_-]/g, '_').replace(/^(?![A-Za-z])/, 't_')
  if (plain === name && name.length <= MAX_NAME_LENGTH) return name
  const hash = createHash('sha256').update(name).digest('hex').slice(0, 8)
  return `${plain.slice(0, MAX_NAME_LENGTH - hash.length - 1)}_${hash}`
}

const BOUNDS = new Set(['minimum', 'maximum'])
// Servers that turn a schema into a grammar fail on these. The host still enforces them.
const LOCAL_KEYWORDS = new Set(['$schema', 'pattern', 'minLength', 'maxLength', 'propertyNames'])
const SCHEMA_MAPS = new Set(['properties', 'patternProperties', '$defs', 'definitions'])
const DATA_KEYWORDS = new Set(['default', 'const', 'enum', 'examples'])

/** The schema as a model gets it: an object at the root, and nothing that a server chokes on. */
export function wireParameters(schema: JsonSchema): JsonSchema {
  const { additionalProperties, ...root } = withTypes(simplify(flattenRoot(schema)))
  return additionalProperties ? { ...root, additionalProperties } : root
}

/** One object schema with the properties of every branch of a union or intersection at the root. */
export function flattenRoot(schema: JsonSchema): JsonSchema {
  const { anyOf, oneOf, allOf, $ref, ...root } = schema
  const branches = (list: unknown) =>
    (Array.isArray(list) ? list : []).map((branch) => flattenRoot(withoutRef(followRef(branch, schema))))
  const choices = [...branches(anyOf), ...branches(oneOf)]
  const parts = [root, ...branches(allOf), ...branches($ref ? [{ $ref }] : [])]

  const properties: JsonObject = {}
  for (const part of [...parts, ...choices]) {
    for (const [key, value] of Object.entries(isObject(part.properties) ? part.properties : {})) {
      const differs = Object.hasOwn(properties, key) && JSON.stringify(properties[key]) !== JSON.stringify(value)
      properties[key] = differs ? { anyOf: [properties[key], value] } : value
    }
  }
  const inEveryChoice = requiredOf(choices[0]).filter((key) => choices.every((c) => requiredOf(c).includes(key)))
  const required = [...new Set([...parts.flatMap(requiredOf), ...inEveryChoice])]
  return { ...root, type: 'object', properties, ...(required.length > 0 && { required }) }
}

/** The schema that a local `$ref` points at, else the schema itself. */
export function followRef(schema: unknown, root: JsonSchema): JsonSchema {
  if (!isObject(schema)) return {}
  if (typeof schema.$ref !== 'string' || !schema.$ref.startsWith('#')) return schema
  let target: unknown = root
  for (const key of schema.$ref.split('/').slice(1)) target = isObject(target) ? target[key] : undefined
  return isObject(target) ? target : {}
}

export function requiredOf(schema: JsonSchema | undefined): string[] {
  return Array.isArray(schema?.required) ? schema.required : []
}

function withoutRef({ $ref: _, ...schema }: JsonSchema): JsonSchema {
  return schema
}

function simplify(schema: JsonSchema): JsonSchema {
  const child = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(child) : isObject(value) ? simplify(value) : value
  const result: JsonSchema = {}
  for (const [keyword, value] of Object.entries(schema)) {
    // zod bounds every integer by the safe range, which tells a model nothing.
    const isSafeRange = BOUNDS.has(keyword) && Math.abs(Number(value)) === Number.MAX_SAFE_INTEGER
    if (LOCAL_KEYWORDS.has(keyword) || isSafeRange) continue
    if (DATA_KEYWORDS.has(keyword)) result[keyword] = value
    else if (SCHEMA_MAPS.has(keyword) && isObject(value)) {
      result[keyword] = Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, child(entry)]))
    } else result[keyword] = child(value)
  }
  return result
}
