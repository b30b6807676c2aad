import type {
  ResponseFunctionToolCall,
  ResponseOutputMessage,
  ResponseReasoningItem,
  ResponseUsage,
} from 'openai/resources/responses/responses'
import * as z from 'zod'

const text = z.string().nullish()
const count = z.number().nullish()

const Part = z.object({ type: z.string(), text, refusal: text })

/** A message, a call or reasoning. The fields of all are in one shape, so an unknown item passes. */
const Item = z.object({
  type: z.string(),
  id: text,
  content: z.array(Part).nullish(),
  phase: text,
  summary: z.array(Part).nullish(),
  encrypted_content: text,
  call_id: text,
  name: text,
  arguments: z.unknown().optional(),
})

const Counts = z.object({
  input_tokens: count,
  output_tokens: count,
  input_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
})

const Response = z.object({
  status: text,
  output: z.array(Item).nullish(),
  incomplete_details: z.object({ reason: text }).nullish(),
  usage: Counts.nullish(),
})

/** An event of a stream, or a whole response, which has no `type`. */
export const Event = Response.extend({
  type: text,
  delta: z.unknown().optional(),
  item: Item.optional(),
  response: Response.optional(),
})

export type Item = z.output<typeof Item>
export type Response = z.output<typeof Response>
/** This fails to compile if the schemas would refuse what OpenAI's own types allow. */
export type Event = Accepting<ResponseOutputMessage | ResponseReasoningItem | ResponseFunctionToolCall, ResponseUsage>
type Accepting<_Item extends z.input<typeof Item>, _Usage extends z.input<typeof Counts>> = z.output<typeof Event>
