import { isObject } from '@tackle/plumbing'

/** A tool as a small model is shown it, under the preset `small`. */
export interface ShortForm<Value = unknown> {
  /** One line. */
  description: string
  /** Optional arguments that are shown beside the required ones. */
  optional?: string[]
  /** Jobs done well, which the model gets as earlier turns. It copies their form closely. */
  examples?: ToolExample[]
  /** Kinds of work that the tool does. A request gets the examples of the one job whose `asks` it is most like. */
  jobs?: ToolJob[]
  /** Trims the text of a successful result. */
  shorten?(text: string, value: Value): string
}

export interface ToolJob {
  /**
   * Ways to ask for it, parted by `|` or line breaks. FILE, SCRIPT and FOLDER stand for names that exist, NEW for a
   * file's name that does not, TEXT for anything in quotes, and COMMAND for anything in backticks.
   */
  asks: string
  /** Made the same way, since a local model is held to as much of each call as they have in common. */
  examples: ToolExample[]
  /** The last result is what the user wants to see, so it follows an answer that leaves it out. */
  showsResult?: boolean
}

/** A made-up turn. It is left out when the agent may not call one of its tools. */
export interface ToolExample {
  /** Shows it only for a request that matches. The two longest matches are shown. */
  when?: RegExp | undefined
  prompt: string
  /** One call in each step. `tool` is for a call of another tool than the one that has the example. */
  calls: { tool?: string; args: Record<string, unknown>; result: string }[]
  answer: string
}

/** Outside plugins are not type-checked, and a broken example would fail every request. */
export function findShortFormFault({ short }: { short?: unknown }): string | undefined {
  if (short === undefined) return undefined
  if (!isObject(short) || typeof short.description !== 'string') return 'has a short form with no description. Add one.'
  const { description: _, optional = [], examples = [], jobs = [], shorten = String, ...others } = short
  const [unknown] = Object.keys(others)
  if (unknown) return `has the unknown field "short.${unknown}". Valid: description, optional, examples, jobs, shorten.`
  if (!Array.isArray(optional)) return 'has a bad short.optional. Give a list of the names of arguments.'
  if (typeof shorten !== 'function') return 'has a bad short.shorten. Give a function from text to text.'
  if (!Array.isArray(jobs) || !jobs.every(isJob))
    return "has bad short.jobs. Give a list of { asks: 'one way | another way', examples: [...] }."
  if (Array.isArray(examples) && examples.every(isExample)) return undefined
  return "has bad short.examples. Give a list of { prompt: '…', calls: [{ args: {…}, result: '…' }], answer: '…' }."
}

function isJob(job: unknown): boolean {
  return isObject(job) && typeof job.asks === 'string' && Array.isArray(job.examples) && job.examples.every(isExample)
}

function isExample(example: unknown): boolean {
  if (!isObject(example) || typeof example.prompt !== 'string' || typeof example.answer !== 'string') return false
  const isCall = (call: unknown) => isObject(call) && isObject(call.args) && typeof call.result === 'string'
  const fitsSomething = example.when === undefined || example.when instanceof RegExp
  return fitsSomething && Array.isArray(example.calls) && example.calls.every(isCall)
}
