import { isObject } from '@tackle/plumbing'
import * as z from 'zod'
import type { JsonSchema } from './define.ts'

export type Checked = { ok: true; value: unknown } | { ok: false; problem: string }

/** A zod schema or a JSON Schema, behind one face. */
export interface Schema {
  json(): JsonSchema
  check(value: unknown): Promise<Checked>
}

const MAX_PROBLEMS = 5

export function isZod(value: unknown): value is z.ZodType {
  return isObject(value) && '_zod' in value
}

export function isZod3(value: unknown): boolean {
  return isObject(value) && !isZod(value) && isObject(value._def) && 'typeName' in value._def
}

export function isZodShape(value: object): value is z.ZodRawShape {
  return Object.values(value).every(isZod)
}

export function toSchema(schema: z.ZodType | JsonSchema, io: 'input' | 'output'): Schema {
  return isZod(schema) ? fromZod(schema, io) : fromJsonSchema(schema)
}

function fromZod(schema: z.ZodType, io: 'input' | 'output'): Schema {
  return {
    json: () => z.toJSONSchema(schema, { io, unrepresentable: 'any', override: keepDescription }),
    async check(value) {
      const result = await schema.safeParseAsync(value, {
        error: (issue) => (issue.input === undefined ? 'is required' : undefined),
      })
      if (result.success) return { ok: true, value: result.data }
      return failure(result.error.issues.map(({ path, message }) => [path.join('.'), message]))
    },
  }
}

/** An older copy of zod 4 keeps descriptions in a registry of its own, which only its schemas can read. */
function keepDescription({ zodSchema, jsonSchema }: { zodSchema: object; jsonSchema: JsonSchema }): void {
  if ('description' in zodSchema && typeof zodSchema.description === 'string')
    jsonSchema.description = zodSchema.description
}

function fromJsonSchema(schema: JsonSchema): Schema {
  const load = async () => {
    const { Validator } = await import('@cfworker/json-schema')
    // The validator writes its own marks on the schema.
    return new Validator(structuredClone(schema), '2020-12', false)
  }
  let validator: ReturnType<typeof load> | undefined
  return {
    json: () => schema,
    async check(value) {
      validator ??= load()
      const { valid, errors } = (await validator).validate(value)
      if (valid) return { ok: true, value }
      const causes = errors.filter(({ keyword }) => !['properties', 'items', '$ref'].includes(keyword))
      return failure(causes.map((error) => [error.instanceLocation.slice(2).replaceAll('/', '.'), error.error]))
    },
  }
}

function failure(problems: [path: string, message: string][]): Checked {
  const lines = problems.slice(0, MAX_PROBLEMS).map(([path, message]) => (path ? `${path}: ${message}` : message))
  return { ok: false, problem: lines.join('; ').replace(/\.$/, '') }
}
