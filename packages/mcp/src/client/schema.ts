import { unescape as unescapeUri } from 'node:querystring'
import { isDeepStrictEqual } from 'node:util'
import type { JsonSchema } from '@tackle/host'
import { isObject, type JsonObject } from '@tackle/plumbing'

const TYPES = ['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']
const ONE_SCHEMA = ['items', 'then', 'else', 'contains', 'propertyNames']
/** To drop a part of one of these could refuse what the server takes, so each is kept whole or not at all. */
const CONDITIONS = ['not', 'if']
const SCHEMA_OR_BOOLEAN = ['additionalProperties', 'additionalItems', 'unevaluatedProperties', 'unevaluatedItems']
const SCHEMA_LISTS = ['anyOf', 'allOf', 'prefixItems']
const SCHEMA_MAPS = ['properties', '$defs', 'definitions', 'dependentSchemas']
const DROPPED = ['id', '$id', 'dependencies']
const NUMBER_BOUNDS = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf']
const SIZE_BOUNDS = ['Length', 'Items', 'Properties', 'Contains'].flatMap((size) => [`min${size}`, `max${size}`])

/**
 * A server's schema in a form that our validator and every model's API take: one bad schema in a request would have
 * all of it refused. What cannot be kept is dropped, which loses no safety, since the server checks for itself.
 */
export function usableSchema(root: JsonSchema): JsonSchema {
  const mended = mend(root, root)
  // The second pass drops the references to what the first has dropped or moved.
  return mend(mended, mended)
}

function mend(schema: unknown, root: JsonSchema): JsonSchema {
  if (!isObject(schema)) return schema === false ? { not: {} } : {}
  const { nullable, oneOf, ...given } = withoutPatterns(withPrefixItems(schema))
  // Two branches of a `oneOf` may differ only in what is dropped, and then both would match.
  const entries = Object.entries({ anyOf: oneOf, ...given }).flatMap(([keyword, value]) => {
    const kept = mendValue(keyword, value, root)
    return kept === undefined ? [] : [[keyword, kept]]
  })
  const mended: JsonSchema = Object.fromEntries(entries)
  if (nullable === true && mended.type) mended.type = [...new Set([mended.type, 'null'].flat())]
  return mended
}

function mendValue(keyword: string, value: unknown, root: JsonSchema): unknown {
  if (DROPPED.includes(keyword)) return undefined
  if (SCHEMA_OR_BOOLEAN.includes(keyword) && typeof value === 'boolean') return value
  if (SCHEMA_OR_BOOLEAN.includes(keyword) || ONE_SCHEMA.includes(keyword)) return mend(value, root)
  if (CONDITIONS.includes(keyword)) {
    const isIntact = isDeepStrictEqual(mend(value, root), value) && !JSON.stringify(value).includes('"$ref"')
    return isIntact ? value : undefined
  }
  if (SCHEMA_LISTS.includes(keyword)) {
    return Array.isArray(value) && value.length > 0 ? value.map((branch) => mend(branch, root)) : undefined
  }
  if (!SCHEMA_MAPS.includes(keyword)) return isValid(keyword, value, root) ? value : undefined
  if (!isObject(value)) return undefined
  return Object.fromEntries(Object.entries(value).map(([name, schema]) => [name, mend(schema, root)]))
}

/** A server's regex is written for its own language, and a slow one would hold up this whole process. */
function withoutPatterns({ pattern: _pattern, patternProperties, ...rest }: JsonObject): JsonObject {
  // The validator's own regex for this format is as slow, on a host name with no dot.
  if (rest.format === 'url') delete rest.format
  return patternProperties ? { ...rest, additionalProperties: true } : rest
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

/** Only within the schema itself: nothing is fetched. */
function resolves(reference: string, root: JsonSchema): boolean {
  const [start = '', ...steps] = reference.split('/')
  if (start !== '#') return start.startsWith('#') && JSON.stringify(root).includes(`"$anchor":"${start.slice(1)}"`)
  const keys = steps.map((step) => unescapeUri(step).replaceAll('~1', '/').replaceAll('~0', '~'))
  const child = (node: unknown, key: string) => (node && typeof node === 'object' ? Reflect.get(node, key) : undefined)
  return keys.reduce(child, root) !== undefined
}
