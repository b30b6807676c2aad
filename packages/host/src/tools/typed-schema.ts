import { isObject } from '@tackle/plumbing'
import type { JsonSchema } from './define.ts'

const PLAIN_TYPES = ['string', 'number', 'boolean', 'object'].map((type) => ({ type }))
const ANY_VALUE = [...PLAIN_TYPES, { type: 'array', items: { anyOf: PLAIN_TYPES } }]
const TYPE_OF_KEYWORD: Record<string, string | undefined> = {
  properties: 'object',
  additionalProperties: 'object',
  required: 'object',
  items: 'array',
  prefixItems: 'array',
  minItems: 'array',
  maxItems: 'array',
  minimum: 'number',
  maximum: 'number',
  format: 'string',
}

/** The schema with a type on all that is below its root. Some servers refuse a whole request over one that has none. */
export function withTypes(schema: JsonSchema): JsonSchema {
  const result = { ...schema }
  for (const keyword of ['properties', '$defs', 'definitions']) {
    const children = schema[keyword]
    if (!isObject(children)) continue
    result[keyword] = Object.fromEntries(Object.entries(children).map(([name, child]) => [name, typed(child)]))
  }
  if (isObject(schema.items)) result.items = typed(schema.items)
  if (Array.isArray(schema.anyOf) && !schema.type) result.anyOf = schema.anyOf.map(typed)
  return result
}

function typed(given: unknown): JsonSchema {
  const schema = isObject(given) ? given : {}
  if (schema.type || schema.anyOf || schema.$ref) return withTypes(schema)
  const { oneOf, ...others } = schema
  if (oneOf) return withTypes({ ...others, anyOf: oneOf })
  const [only, ...moreParts] = Array.isArray(schema.allOf) ? schema.allOf : []
  if (isObject(only) && moreParts.length === 0) return typed({ ...schema, allOf: undefined, ...only })
  const [type, ...moreTypes] = new Set(impliedTypes(schema))
  if (!type) return { ...schema, anyOf: ANY_VALUE }
  return withTypes({ ...schema, type: moreTypes.length > 0 ? [type, ...moreTypes] : type })
}

function impliedTypes(schema: JsonSchema): unknown[] {
  if (schema.type) return [schema.type].flat()
  if ('const' in schema) return [typeOf(schema.const)]
  if (Array.isArray(schema.enum)) return schema.enum.map(typeOf)
  if (Array.isArray(schema.allOf)) return schema.allOf.filter(isObject).flatMap(impliedTypes)
  return Object.keys(schema).flatMap((keyword) => TYPE_OF_KEYWORD[keyword] ?? [])
}

function typeOf(value: unknown): string {
  if (value === null) return 'null'
  return Array.isArray(value) ? 'array' : typeof value
}
