import { unescape as unescapeUri } from 'node:querystring'
import type { JsonSchema } from '@tackle/host'
import { isObject, type JsonObject } from '@tackle/plumbing'

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']
const ONE_SCHEMA = ['items', 'not', 'if', 'then', 'else', 'contains', 'propertyNames']
const SCHEMA_OR_BOOLEAN = ['additionalProperties', 'additionalItems', 'unevaluatedProperties', 'unevaluatedItems']
const SCHEMA_LISTS = ['anyOf', 'oneOf', 'allOf', 'prefixItems']
const SCHEMA_MAPS = ['properties', 'patternProperties', '$defs', 'definitions', 'dependentSchemas']
const NUMBER_BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf']
const SIZE_BOUNDS = ['Length', 'Items', 'Properties', 'Contains'].flatMap((size) => [`min${size}`, `max${size}`])

/**
 * A server's schema in a form that our validator and every model's API take: one bad schema in a request would have
 * all of it refused. What cannot be kept is dropped, which loses no safety, since the server checks for itself.
 */
export function usableSchema(root: JsonSchema): JsonSchema {
  function mend(schema: unknown): JsonSchema {
    if (!isObject(schema)) return schema === false ? { not: {} } : {}
    const { nullable, id: _id, $id: _$id, ...given } = schema
    const entries = Object.entries(withPrefixItems(given)).map(([keyword, value]) => [
      keyword,
      mendValue(keyword, value),
    ])
    const mended: JsonSchema = Object.fromEntries(entries.filter(([, value]) => value !== undefined))
    if (nullable === true && mended.type) mended.type = [...new Set([mended.type, 'null'].flat())]
    if (isObject(mended.patternProperties) && !Object.keys(mended.patternProperties).every(isPattern)) {
      const { patternProperties: _, ...open } = mended
      return { ...open, additionalProperties: true }
    }
    return mended
  }

  function mendValue(keyword: string, value: unknown): unknown {
    if (SCHEMA_OR_BOOLEAN.includes(keyword) && typeof value === 'boolean') return value
    if (SCHEMA_OR_BOOLEAN.includes(keyword) || ONE_SCHEMA.includes(keyword)) return mend(value)
    if (SCHEMA_LISTS.includes(keyword)) return Array.isArray(value) && value.length > 0 ? value.map(mend) : undefined
    if (!SCHEMA_MAPS.includes(keyword)) return isValid(keyword, value, root) ? value : undefined
    if (!isObject(value)) return undefined
    return Object.fromEntries(Object.entries(value).map(([name, schema]) => [name, mend(schema)]))
  }

  return mend(root)
}

/** Older drafts write a tuple as a list under `items`. */
function withPrefixItems(schema: JsonObject): JsonObject {
  if (!Array.isArray(schema.items)) return schema
  const { items, additionalItems = true, ...rest } = schema
  return { ...rest, prefixItems: items, items: additionalItems }
}

function isValid(keyword: string, value: unknown, root: JsonSchema): boolean {
  if (NUMBER_BOUNDS.includes(keyword) || SIZE_BOUNDS.includes(keyword)) return typeof value === 'number'
  switch (keyword) {
    case 'type':
      return [value].flat().length > 0 && [value].flat().every((type) => TYPES.includes(String(type ?? '')))
    case 'required':
      return Array.isArray(value) && value.every((name) => typeof name === 'string')
    case 'enum':
      return Array.isArray(value) && value.length > 0
    case 'pattern':
      return isPattern(value)
    case '$ref':
      return typeof value === 'string' && resolves(value, root)
    case 'title':
    case 'description':
    case 'format':
      return typeof value === 'string'
    default:
      return true
  }
}

/** Servers write patterns for their own language, with `(?i)` or escapes that JavaScript's strict mode refuses. */
function isPattern(value: unknown): boolean {
  try {
    return typeof value === 'string' && !!new RegExp(value, 'u')
  } catch {
    return false
  }
}

/** Only within the schema itself: nothing is fetched. */
function resolves(reference: string, root: JsonSchema): boolean {
  const [start = '', ...steps] = reference.split('/')
  if (start !== '#') return start.startsWith('#') && JSON.stringify(root).includes(`"$anchor":"${start.slice(1)}"`)
  const keys = steps.map((step) => unescapeUri(step).replaceAll('~1', '/').replaceAll('~0', '~'))
  const child = (node: unknown, key: string) => (node && typeof node === 'object' ? Reflect.get(node, key) : undefined)
  return keys.reduce(child, root) !== undefined
}
