import { inspect } from 'node:util'
import { isObject } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'
import { ConfigError } from '../errors.ts'
import type { Access, Tool } from './define.ts'
import { isZod, isZod3, isZodShape } from './schema.ts'
import { findShortFormFault } from './short-form.ts'

// Outside plugins are not type-checked before they load, and a misspelt `access` would let a call run unasked.

type Kind = 'a string' | 'a number' | 'a boolean' | 'a function' | 'an object' | 'a list of strings'
type Fields<T> = Record<keyof T, Kind[]>

const TOOL: Fields<Tool> = {
  name: ['a string'],
  description: ['a string', 'a function'],
  parameters: ['an object'],
  groups: ['a list of strings'],
  aliases: ['a list of strings'],
  parts: ['a list of strings'],
  keepResult: ['a boolean'],
  argumentAliases: ['an object'],
  readOnly: ['a boolean'],
  gateway: ['a boolean'],
  access: ['a function'],
  isConcurrencySafe: ['a function'],
  isWaiting: ['a function'],
  timeoutMs: ['a number'],
  output: ['an object'],
  short: ['an object'],
  display: ['an object'],
  execute: ['a function'],
}
const OUTPUT: Fields<Required<Tool>['output']> = { schema: ['an object'], render: ['a function'] }
const DISPLAY: Fields<Required<Tool>['display']> = {
  title: ['a function'],
  preview: ['a function'],
  view: ['a function'],
}
const ACCESS: Fields<Access> = {
  read: ['a list of strings'],
  write: ['a list of strings'],
  command: ['a string'],
  sandboxed: ['a boolean'],
  url: ['a string'],
  opaque: ['a boolean'],
}

export function checkDefinition(tool: Tool): void {
  if (typeof tool?.name !== 'string' || tool.name.trim() === '') {
    throw new ConfigError("a tool has no name. Give it one, such as name: 'word_count'.")
  }
  const fault = findBadField(tool, TOOL) ?? findFault(tool) ?? findShortFormFault(tool)
  if (fault) throw new ConfigError(`the tool "${tool.name}" ${fault}`)
}

/** `names` are the tool's arguments. */
export function checkArgumentAliases({ name, argumentAliases = {} }: Tool, names: string[]): void {
  const fields = Object.fromEntries(names.map((argument): [string, Kind[]] => [argument, ['a list of strings']]))
  const fault = findBadField(argumentAliases, fields, 'argumentAliases.')
  if (fault) throw new ConfigError(`the tool "${name}" ${fault}`)
}

export function checkAccess(name: string, access: Access): Access {
  const fault =
    isObject(access) && !('then' in access)
      ? findBadField(access, ACCESS)
      : 'is not a plain object. Return one such as { read: [path] }, without async.'
  if (fault)
    throw new Error(`${name} was not run, since the access that it declares ${fault} Tell the user of this bug.`)
  return access
}

function findFault({
  description,
  parameters,
  execute,
  timeoutMs,
  output = {},
  display = {},
}: Tool): string | undefined {
  if (!description) return 'has no description. Add one: it is all that the model knows of the tool.'
  if (!execute) return 'has no execute function. Add execute(args, exec).'
  if (timeoutMs !== undefined && !(timeoutMs > 0)) return 'has a bad timeoutMs. Give a positive number.'
  if (!parameters) return 'has no parameters. Give a zod shape such as { text: z.string() }, or {}.'
  if ([parameters, ...Object.values(parameters), output.schema].some(isZod3)) {
    return "has a schema made with zod 3. Use zod 4: import * as z from 'zod' (or 'zod/v4'), or give a JSON Schema."
  }
  if (isZod(parameters)) return 'has a zod schema as its parameters. Give the shape: { ... }, not z.object({ ... }).'
  const isJsonSchema = parameters.type === 'object' || ['anyOf', 'oneOf', 'allOf', '$ref'].some((k) => k in parameters)
  if (!isZodShape(parameters) && !isJsonSchema) {
    return 'has parameters that are neither a zod shape nor the JSON Schema of an object. Use { text: z.string() }.'
  }
  const { schema = {} } = output
  if (isZod(output) || (isObject(schema) && !isZod(schema) && Object.values(schema).some(isZod))) {
    return 'has an output that would go unchecked. Give output: { schema: z.object({ ... }) }.'
  }
  return findBadField(output, OUTPUT, 'output.') ?? findBadField(display, DISPLAY, 'display.')
}

function findBadField(given: object, fields: Record<string, Kind[]>, prefix = ''): string | undefined {
  for (const [key, value] of Object.entries(given)) {
    const kinds = Object.hasOwn(fields, key) ? fields[key] : undefined
    if (!kinds) return `has the unknown field "${prefix}${key}". ${didYouMean(key, Object.keys(fields))}`
    if (value === undefined || kinds.some((kind) => isOfKind(value, kind))) continue
    return `has ${prefix}${key}: ${inspect(value, { depth: 0 }).slice(0, 60)}. Make it ${kinds.join(' or ')}.`
  }
  return undefined
}

function isOfKind(value: unknown, kind: Kind): boolean {
  if (kind === 'a list of strings') return Array.isArray(value) && value.every((item) => typeof item === 'string')
  return kind === 'an object' ? isObject(value) : kind === `a ${typeof value}`
}
