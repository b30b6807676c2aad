import { nearest } from '@tackle/text'
import * as z from 'zod'
import { ConfigError, ToolError } from '../errors.ts'
import { isObject, tryParseJson } from '../json.ts'
import type { Row } from '../preset/row.ts'
import type { JsonSchema, Tool } from './define.ts'
import { repair } from './repair.ts'
import { isZod, isZodShape, type Schema, toSchema } from './schema.ts'
import { flattenRoot, wireName, wireParameters } from './wire.ts'

/** A registered tool, with its schemas built once. */
export class ToolEntry {
  readonly tool: Tool
  readonly row: Row | undefined
  readonly wireName: string
  readonly wireParameters: JsonSchema
  readonly output: Schema | undefined
  private readonly input: Schema
  private readonly root: JsonSchema

  constructor(tool: Tool, row: Row | undefined) {
    checkDefinition(tool)
    this.tool = tool
    this.row = row
    this.wireName = wireName(tool.name)
    this.input = toSchema(isZodShape(tool.parameters) ? z.strictObject(tool.parameters) : tool.parameters, 'input')
    this.root = flattenRoot(this.input.json())
    this.wireParameters = wireParameters(this.root)
    this.output = tool.output?.schema && toSchema(tool.output.schema, 'output')
  }

  /** Repairs and validates arguments, given as a value or as JSON text. */
  async parseArguments(given: unknown): Promise<unknown> {
    const args = repair(typeof given === 'string' ? this.parseText(given) : (given ?? {}), this.root)
    if (!isObject(args)) throw this.invalid('they must be a JSON object')

    const valid = this.names()
    const isOpen = this.root.additionalProperties || this.root.patternProperties
    const unknown = isOpen ? undefined : Object.keys(args).find((key) => !valid.includes(key))
    if (unknown !== undefined) {
      const match = nearest(unknown, valid)
      throw this.invalid(`there is no argument "${unknown}"${match ? ` (did you mean "${match}"?)` : ''}`)
    }
    const checked = await this.input.check(args)
    if (!checked.ok) throw this.invalid(checked.problem)
    return checked.value
  }

  private parseText(text: string): unknown {
    const value = text.trim() === '' ? '' : tryParseJson(text)
    if (value === undefined) throw this.invalid('they are not valid JSON, or were cut off. Nothing was run')
    return value === '' || value === null ? {} : value
  }

  private names(): string[] {
    return Object.keys(this.root.properties ?? {})
  }

  private invalid(problem: string): ToolError {
    const names = this.names()
    const usage = names.length > 0 ? `Valid arguments: ${names.join(', ')}.` : 'It takes no arguments: pass {}.'
    return new ToolError('invalid_arguments', `Invalid arguments for ${this.tool.name}: ${problem}. ${usage}`)
  }
}

/** Outside plugins are not type-checked before they load. */
function checkDefinition(tool: Tool): void {
  if (typeof tool?.name !== 'string' || tool.name.trim() === '') {
    throw new ConfigError("a tool has no name. Give it one, such as name: 'word_count'.")
  }
  const fault = findFault(tool)
  if (fault) throw new ConfigError(`the tool "${tool.name}" ${fault}`)
}

function findFault({ description, parameters, execute, timeoutMs }: Tool): string | undefined {
  if (!description) return 'has no description. Add one: it is all that the model knows of the tool.'
  if (typeof execute !== 'function') return 'has no execute function. Add execute(args, exec).'
  if (timeoutMs !== undefined && !(timeoutMs > 0)) return 'has a bad timeoutMs. Give a positive number.'
  if (!isObject(parameters)) return 'has no parameters. Give a zod shape such as { text: z.string() }, or {}.'
  if (isZod(parameters)) return 'has a zod schema as its parameters. Give the shape: { ... }, not z.object({ ... }).'
  const isJsonSchema = parameters.type === 'object' || ['anyOf', 'oneOf', 'allOf', '$ref'].some((k) => k in parameters)
  if (isZodShape(parameters) || isJsonSchema) return undefined
  return 'has parameters that are neither a zod shape nor the JSON Schema of an object. Use { text: z.string() }.'
}
