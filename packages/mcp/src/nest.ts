import type { JsonSchema } from '@tackle/host'

/** A schema made fit to be the property `name` of another: its references to itself follow it there. */
export function nestSchema({ $schema: _dialect, $id: _id, ...schema }: JsonSchema, name: string): JsonSchema {
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    key === '$ref' && typeof value === 'string' ? value.replace(/^#(?=\/|$)/, `#/properties/${name}`) : value,
  )
}
