import { isObject, type JsonObject } from '@tackle/plumbing'
import { ToolError } from '../errors.ts'
import type { Access, JsonSchema, Tool } from './define.ts'
import { loosely } from './names.ts'

/** What other harnesses have a model say about a call, for display. */
const LABELS = new Set(['description', 'explanation', 'justification', 'reason', 'thought'])
/** While an argument like these is left out, a label may be meant as its value. */
const PROSE_ARGUMENT = /body|comment|content|desc|detail|message|note|reason|summary|text|title/i
const PATH_ARGUMENT = /^(?:.*_)?path$|Path$/
/** Such as `<|"|>`, `<|im_end|>` and `<tool_call|>`. */
const TEMPLATE_TOKEN = /<[|｜][^<>]{1,30}>|<[^<>]{1,30}[|｜]>/
const POSITIONS = new Set(['offset', 'from', 'column'])

/** Undoes the habits that models bring from other harnesses, in the top level of a call's arguments. */
export function undoHabits(given: JsonObject, schema: JsonSchema, aliases: Tool['argumentAliases'] = {}): JsonObject {
  const properties = isObject(schema.properties) ? schema.properties : {}
  const names = Object.keys(properties)
  const args = new Map(Object.entries(given))
  const isOpen = schema.additionalProperties || schema.patternProperties

  for (const [key, value] of Object.entries(given).filter(([key]) => !names.includes(key))) {
    const isSpelt = (other: string) => loosely(other) === loosely(key)
    const name =
      names.find(isSpelt) ?? names.find((valid) => Object.hasOwn(aliases, valid) && aliases[valid]?.some(isSpelt))
    // Two values for one argument have no one reading, so the second stays and is refused.
    if (name === undefined || (args.has(name) && args.get(name) !== value)) continue
    args.delete(key)
    args.set(name, value)
  }
  if (!isOpen && !names.some((name) => !args.has(name) && PROSE_ARGUMENT.test(name))) {
    for (const label of LABELS) if (!names.includes(label) && typeof args.get(label) === 'string') args.delete(label)
  }
  for (const [name, property] of Object.entries(properties)) {
    if (args.has(name) && isObject(property)) args.set(name, mendValue(name, args.get(name), property))
  }
  return Object.fromEntries(args)
}

export function refuseGarbledPaths({ read = [], write = [] }: Access = {}): void {
  for (const path of [...read, ...write]) {
    const token = TEMPLATE_TOKEN.exec(path)?.[0]
    if (!token) continue
    const problem = `The path ${path} holds ${token}, a token of a chat template.`
    throw new ToolError('invalid_arguments', `${problem} Send the call again without it.`)
  }
}

function mendValue(name: string, value: unknown, { type, minimum }: JsonSchema): unknown {
  if (POSITIONS.has(name) && minimum === 1 && (value === 0 || value === '0')) return 1
  if (PATH_ARGUMENT.test(name) && typeof value === 'string') return trimLineBreaks(value)
  if (name === 'content' && type === 'string' && typeof value === 'object' && value !== null && isExact(value)) {
    return `${JSON.stringify(value, null, 2)}\n`
  }
  return value
}

/** Spaces go only with a line break, since a name may end in one. Nothing but breaks is no way to say "no path". */
function trimLineBreaks(path: string): string {
  const lines = path.split(/[\r\n]/).filter((line) => line.trim() !== '')
  return lines.length === 1 && lines[0] !== path ? path.trim() : path
}

/** Parsing has rounded an integer of more than 53 bits, which must not reach a file. */
function isExact(value: unknown): boolean {
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER
  return typeof value !== 'object' || value === null || Object.values(value).every(isExact)
}
