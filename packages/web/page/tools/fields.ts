import type { JsonSchema } from '@tackle/host'

/** One argument of a tool, as a form asks for it. */
export interface Field {
  name: string
  description: string
  /** As shown to the user. */
  type: string
  isRequired: boolean
  /** Text is taken as it is typed; anything else is read as JSON. */
  isText: boolean
  choices: unknown[] | undefined
  fallback: unknown
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : []
}

export function fieldsOf({ properties, required }: JsonSchema): Field[] {
  return entriesOf(properties).map(([name, property]) => {
    const schema = Object.fromEntries(entriesOf(property))
    const { type = 'JSON', description = '' } = schema
    return {
      name,
      description: String(description),
      type: [type].flat().join(' or '),
      isRequired: Array.isArray(required) && required.includes(name),
      isText: type === 'string',
      choices: Array.isArray(schema.enum) ? schema.enum : type === 'boolean' ? [true, false] : undefined,
      fallback: schema.default,
    }
  })
}

export function showValue(value: unknown, { isText }: Field): string {
  return isText ? String(value) : JSON.stringify(value)
}

/** An empty field is left out, unless it is required text. */
export function argumentsOf(fields: Field[], form: FormData): Record<string, unknown> {
  const given = fields.flatMap((field) => {
    const text = String(form.get(field.name) ?? '')
    if (text === '' && !(field.isRequired && field.isText)) return []
    return [[field.name, field.isText ? text : parseValue(text)]]
  })
  return Object.fromEntries(given)
}

function parseValue(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    // The schema may allow text too. If not, the tool's own check says what it wanted.
    return text
  }
}
