/** Text, for a model or from one. */
export interface TextContent {
  type: 'text'
  text: string
}

/** An image for the model; `data` is base64. */
export interface ImageContent {
  type: 'image'
  mimeType: string
  data: string
}

/** What a user message or a tool result is made of. */
export type Content = TextContent | ImageContent

/** A model's thinking. `native` is whatever its API needs back unchanged, such as a signature. */
export interface ReasoningPart {
  type: 'reasoning'
  text: string
  native?: unknown
}

/** A model's call of a tool. In a stored message the id is unique and `arguments` is the JSON of an object. */
export interface ToolCallPart {
  type: 'tool_call'
  id: string
  name: string
  arguments: string
  native?: unknown
}

/** What a model's reply is made of, in the order that it came. */
export type AssistantPart = (TextContent & { native?: unknown }) | ReasoningPart | ToolCallPart

/** One entry of the conversation as a model gets it. Messages never change, so their wire form can be cached. */
export type Message =
  | { role: 'user'; content: Content[] }
  | { role: 'assistant'; content: AssistantPart[]; model: string }
  | { role: 'tool'; id: string; name: string; content: Content[]; isError: boolean }

/** Token counts. `input` is the whole prompt, `cached` included. */
export interface Usage {
  input: number
  output: number
  cached: number
  /** In US dollars. Left out when it is unknown, for even one of the requests that are counted. */
  cost?: number | undefined
}

export function noUsage(): Usage {
  return { input: 0, output: 0, cached: 0 }
}

export function addUsage(total: Usage, more: Usage): void {
  const [before, added] = [knownCost(total), knownCost(more)]
  if (before === undefined || added === undefined) delete total.cost
  else if (more.cost !== undefined) total.cost = before + added
  for (const key of ['input', 'output', 'cached'] as const) total[key] += more[key]
}

/** No tokens cost nothing, whatever the price. */
function knownCost({ input, output, cost }: Usage): number | undefined {
  return cost ?? (input + output === 0 ? 0 : undefined)
}

/** The text of some content, without images, reasoning or calls. */
export function textOf(content: readonly (Content | AssistantPart)[]): string {
  return content.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n')
}

/** What an estimate takes a token to be. */
export const BYTES_PER_TOKEN = 4
const TOKENS_PER_IMAGE = 1500
const TOKENS_PER_MESSAGE = 4

/** A rough count that needs no tokenizer. */
export function estimateTokens(message: Message): number {
  let tokens = TOKENS_PER_MESSAGE
  for (const part of message.content) {
    if (part.type === 'image') tokens += TOKENS_PER_IMAGE
    else tokens += Buffer.byteLength(part.type === 'tool_call' ? part.arguments : part.text) / BYTES_PER_TOKEN
  }
  return Math.ceil(tokens)
}
