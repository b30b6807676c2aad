import type { JsonSchema, ToolInfo } from '@tackle/host'
import { isObject } from '@tackle/plumbing'

/** Keeps a schema whose references fan out from growing without bound. */
const MAX_REFERENCES = 100

/** The tools as a TypeScript declaration of `tools`. */
export function declareTools(tools: readonly ToolInfo[]): string {
  const methods = tools.map(({ name, description, parameters, outputSchema }) => {
    const args = `args${listOf(parameters.required).length > 0 ? '' : '?'}: ${typeOf(parameters)}`
    return `${comment(description)}\n${key(name)}(${args}): Promise<${typeOf(outputSchema() ?? {})}>`
  })
  return ['declare const tools: {', ...methods, '}'].join('\n')
}

/** The TypeScript type of a JSON Schema. Whatever TypeScript cannot say, a cycle included, is `unknown`. */
export function typeOf(root: JsonSchema): string {
  const open = new Set<unknown>()
  let references = 0

  const type = (schema: unknown) => alternatives(schema).join(' | ')

  function operand(schema: unknown): string {
    const options = alternatives(schema)
    const text = options.join(' | ')
    return options.length > 1 || (isObject(schema) && schema.allOf) ? `(${text})` : text
  }

  function alternatives(schema: unknown): string[] {
    if (schema === false) return ['never']
    if (!isObject(schema) || open.has(schema)) return ['unknown']
    open.add(schema)
    const options = [...new Set(expand(schema))]
    open.delete(schema)
    return options.length > 0 ? options : ['unknown']
  }

  function expand(schema: JsonSchema): string[] {
    if (typeof schema.$ref === 'string') {
      return ++references > MAX_REFERENCES ? [] : alternatives(resolve(schema.$ref, root))
    }
    if ('const' in schema) return [JSON.stringify(schema.const)]
    if (Array.isArray(schema.enum)) return schema.enum.map((value) => JSON.stringify(value))
    if (!schema.properties) {
      if (schema.anyOf || schema.oneOf) return listOf(schema.anyOf ?? schema.oneOf).flatMap(alternatives)
      if (Array.isArray(schema.allOf)) return [schema.allOf.map(operand).join(' & ')]
    }
    return [schema.type ?? (schema.properties ? 'object' : [])].flat().map((name) => {
      if (name === 'object') return object(schema)
      if (name === 'array') return array(schema)
      return name === 'integer' ? 'number' : String(name)
    })
  }

  function array({ prefixItems, items }: JsonSchema): string {
    const tuple = prefixItems ?? items
    return Array.isArray(tuple) ? `[${tuple.map(type).join(', ')}]` : `${operand(items)}[]`
  }

  function object({ properties, required, additionalProperties }: JsonSchema): string {
    if (!isObject(properties)) return `Record<string, ${type(additionalProperties)}>`
    const members = Object.entries(properties).map(
      ([name, schema]) => `${noteOn(schema)}${key(name)}${listOf(required).includes(name) ? '' : '?'}: ${type(schema)}`,
    )
    if (additionalProperties) members.push(`[key: string]: ${members.length ? 'unknown' : type(additionalProperties)}`)
    return members.length > 0 ? `{ ${members.join('; ')} }` : '{}'
  }

  return type(root)
}

function resolve(reference: string, root: JsonSchema): unknown {
  const [origin, ...path] = reference.split('/')
  let target: unknown = origin === '#' ? root : undefined
  for (const step of path) target = isObject(target) ? target[step] : undefined
  return target
}

function noteOn(schema: unknown): string {
  if (!isObject(schema)) return ''
  const notes = [schema.description, 'default' in schema && `@default ${JSON.stringify(schema.default)}`]
  const text = notes.filter(Boolean).join(' ')
  return text && `${comment(text)} `
}

function comment(text: string): string {
  return `/** ${text.trim().replaceAll('*/', '*\\/')} */`
}

function key(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) && name !== 'new' ? name : JSON.stringify(name)
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : []
}
