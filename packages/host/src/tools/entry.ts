import { isObject, type JsonObject } from '@tackle/plumbing'
import { nearest } from '@tackle/text'
import * as z from 'zod'
import { ToolError } from '../errors.ts'
import type { Row } from '../preset/row.ts'
import { checkArgumentAliases, checkDefinition } from './check-definition.ts'
import type { JsonSchema, Tool } from './define.ts'
import { undoHabits } from './habits.ts'
import { parseModelJson } from './model-json.ts'
import { repair } from './repair.ts'
import { isZodShape, type Schema, toSchema } from './schema.ts'
import { flattenRoot, wireName, wireParameters } from './wire.ts'

/** A registered tool, with its schemas built once. */
export class ToolEntry {
  readonly tool: Tool
  readonly row: Row | undefined
  readonly wireName: string
  readonly wireParameters: JsonSchema
  readonly output: Schema | undefined
  readonly input: Schema
  private readonly root: JsonSchema

  constructor(tool: Tool, row: Row | undefined) {
    checkDefinition(tool)
    this.tool = tool
    this.row = row
    this.wireName = wireName(tool.name)
    this.input = toSchema(isZodShape(tool.parameters) ? z.strictObject(tool.parameters) : tool.parameters, 'input')
    this.root = flattenRoot(this.input.json())
    checkArgumentAliases(tool, this.names())
    this.wireParameters = wireParameters(this.root)
    this.output = tool.output?.schema && toSchema(tool.output.schema, 'output')
  }

  /** Mends what has only one reading in arguments, given as a value or as JSON text. */
  repairArguments(given: unknown): JsonObject {
    const value = typeof given === 'string' ? this.parseText(given) : (given ?? {})
    // Some models encode the JSON twice.
    const object = typeof value === 'string' ? parseModelJson(value) : value
    const args = isObject(object) && repair(undoHabits(object, this.root, this.tool.argumentAliases), this.root)
    if (!isObject(args)) throw this.invalid('they must be a JSON object')
    return args
  }

  async validateArguments(args: JsonObject): Promise<unknown> {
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
    const value = text.trim() === '' ? '' : parseModelJson(text)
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
