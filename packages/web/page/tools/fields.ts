import type { JsonSchema } from '@tackle/host'

/** One argument of a tool, as a form asks for it. */
export interface Field {
  name: string
  description: string
  /** The JSON types that it takes. None means any. */
  types: string[]
  isRequired: boolean
  choices: unknown[] | undefined
  fallback: unknown
}

/** Why a field's text cannot be sent. */
export type Fault = 'missing' | 'notNumber' | 'notWhole' | 'tooLarge' | 'notJson'

/** What is typed in each field, by its name. */
export type Texts = Record<string, string>

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i

function recordOf(value: unknown): Record<string, unknown> {
  return Object.fromEntries(typeof value === 'object' && value !== null ? Object.entries(value) : [])
}

export function fieldsOf({ properties, required }: JsonSchema): Field[] {
  return Object.entries(recordOf(properties)).map(([name, property]) => {
    const schema = recordOf(property)
    const types = [...new Set(typesOf(schema))]
    const isBoolean = types.join() === 'boolean'
    return {
      name,
      description: String(schema.description ?? ''),
      types,
      isRequired: Array.isArray(required) && required.includes(name),
      choices: Array.isArray(schema.enum) ? schema.enum : isBoolean ? [true, false] : undefined,
      fallback: schema.default,
    }
  })
}

function typesOf(schema: Record<string, unknown>): string[] {
  if (schema.type !== undefined) return [schema.type].flat().map(String)
  const branches = [schema.anyOf ?? schema.oneOf ?? []].flat().map((branch) => typesOf(recordOf(branch)))
  return branches.some((types) => types.length === 0) ? [] : branches.flat()
}

export function isNumeric({ types }: Field): boolean {
  return types.length > 0 && types.every((type) => type === 'number' || type === 'integer' || type === 'null')
}

export function showValue(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value)
}

export function readForm(fields: Field[], texts: Texts): { args: Record<string, unknown>; faults: Map<string, Fault> } {
  const args: [string, unknown][] = []
  const faults = new Map<string, Fault>()
  for (const field of fields) {
    const reading = readField(field, textIn(texts, field))
    if (typeof reading === 'string') faults.set(field.name, reading)
    else if (reading) args.push([field.name, reading.value])
  }
  return { args: Object.fromEntries(args), faults }
}

/** A required choice starts on its first. One that a reload took away counts as not made. */
export function textIn(texts: Texts, { name, choices, isRequired }: Field): string {
  const text = (Object.hasOwn(texts, name) && texts[name]) || ''
  if (!choices) return text
  return choices.map(showValue).find((choice) => choice === text) ?? (isRequired ? showValue(choices[0]) : '')
}

/** Undefined leaves the argument out. */
function readField(field: Field, text: string): { value: unknown } | Fault | undefined {
  const { types, choices, isRequired } = field
  const takes = (type: string) => types.length === 0 || types.includes(type)
  if ((takes('string') ? text : text.trim()) === '') {
    if (!isRequired) return undefined
    return takes('string') ? { value: '' } : 'missing'
  }
  if (choices) return { value: choices.find((choice) => showValue(choice) === text) }

  // A Chinese input method gives full-width digits.
  const digits = text.normalize('NFKC').replace('。', '.').trim()
  const json = isNumeric(field) && DECIMAL.test(digits) ? { value: Number(digits) } : parseJson(text)
  const type = json && typeOf(json.value)
  const fits = json && type && type !== 'string' && (takes(type) || (type === 'integer' && takes('number')))
  if (fits && !isInexact(json.value, digits)) return json
  if (takes('string')) return types.length === 0 && type === 'string' ? json : { value: text }
  if (fits) return 'tooLarge'
  if (isNumeric(field)) return type === 'number' ? 'notWhole' : 'notNumber'
  // The tool's own check says best what is wrong with other JSON.
  return json ?? 'notJson'
}

function isInexact(value: unknown, digits: string): boolean {
  if (typeof value !== 'number') return false
  return !Number.isFinite(value) || (/^[+-]?\d+$/.test(digits) && !Number.isSafeInteger(value))
}

function typeOf(value: unknown): string {
  if (value === null) return 'null'
  if (Array.isArray(value)) return 'array'
  return Number.isInteger(value) ? 'integer' : typeof value
}

function parseJson(text: string): { value: unknown } | undefined {
  try {
    return { value: JSON.parse(text) }
  } catch {
    return undefined
  }
}
