import { readConfigText } from '@tackle/config'
import { ConfigError, type Context } from '@tackle/host'
import { expandTilde, isObject, messageOf, tryParseJson } from '@tackle/plumbing'
import { Ajv, type ValidateFunction } from 'ajv'
import { Ajv2020 } from 'ajv/dist/2020.js'

const MAX_CORRECTIONS = 3
const MAX_PROBLEMS = 5
const CODE_FENCE = /^```[\w ]*\r?\n([\s\S]*?)^```/gm

/** The JSON Schema that a run's answer has to fit. */
export class OutputSchema {
  private readonly instruction: string
  private readonly validate: ValidateFunction
  private corrections = 0

  constructor(file: string) {
    const text = readConfigText(expandTilde(file))
    try {
      const schema: unknown = JSON.parse(text)
      this.validate = compile(schema)
      const order = 'Your final answer must be one JSON value, and nothing else, that fits this JSON Schema:'
      this.instruction = `${order}\n${JSON.stringify(schema)}`
    } catch (error) {
      throw new ConfigError(`it is not a JSON Schema: ${messageOf(error)}`, { where: file })
    }
  }

  /** Tells the model the schema, and asks again, a few times, until its answer fits. After that the turn fails. */
  enforce(ctx: Context): void {
    ctx.on('turn/start', (agent) => {
      if (!agent.parent) agent.inject(this.instruction)
    })
    ctx.on('turn/ending', (agent, answer) => {
      const problem = agent.parent ? undefined : this.problemWith(answer)
      if (!problem) return undefined
      if (this.corrections++ < MAX_CORRECTIONS) {
        return `That answer does not fit the schema: ${problem}. ${this.instruction}`
      }
      throw new Error(`After ${this.corrections} tries the answer does not fit --output-schema: ${problem}.`)
    })
  }

  /** Other plugins can use up the times that a turn may go on, and then it ends with any answer. */
  faultOf(answer: string): string | undefined {
    const problem = this.problemWith(answer)
    return problem && `The answer does not fit --output-schema: ${problem}.`
  }

  /** The answer, or its one code fence. It stays text, so that a long number keeps every digit. */
  jsonIn(answer: string): string {
    const [fence, another] = answer.matchAll(CODE_FENCE)
    return ((!another && fence?.[1]) || answer).trim()
  }

  private problemWith(answer: string): string | undefined {
    const value = tryParseJson(this.jsonIn(answer))
    if (value === undefined) return 'it is not JSON'
    if (this.validate(value)) return undefined
    const problems = (this.validate.errors ?? []).slice(0, MAX_PROBLEMS).map(({ instancePath, message, params }) => {
      const detail = params.additionalProperty ?? params.allowedValues
      return `${instancePath || 'the value'} ${message}${detail ? ` (${JSON.stringify(detail)})` : ''}`
    })
    return problems.join('; ')
  }
}

function compile(schema: unknown): ValidateFunction {
  if (!isObject(schema)) throw new Error('expected an object, such as { "type": "object" }')
  const { $schema: draft, ...rules } = schema
  const Validator = /draft-0\d/.test(String(draft)) ? Ajv : Ajv2020
  return new Validator({ allErrors: true, strict: false, validateFormats: false, logger: false }).compile(rules)
}
