import type { ChatCompletion, ChatCompletionChunk } from 'openai/resources/chat/completions'
import * as z from 'zod'

const text = z.string().nullish()
const count = z.number().nullish()

const CallFragment = z.object({
  index: count,
  id: text,
  // A few servers send the arguments parsed.
  function: z.object({ name: text, arguments: z.unknown().optional() }).nullish(),
  extra_content: z.unknown().optional(),
})

const ReasoningDetail = z.looseObject({ type: text, index: count, text, summary: text })

/** Mistral sends its thinking among the parts of the content. */
const ContentPart = z.object({ text, thinking: z.array(z.object({ text })).nullish() })

const Counts = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: count,
  prompt_tokens_details: z.object({ cached_tokens: count, cache_write_tokens: count }).nullish(),
  prompt_cache_hit_tokens: count,
  cached_tokens: count,
  cost: z.unknown().optional(),
})

const Delta = z.object({
  content: z.union([text, z.array(ContentPart)]).optional(),
  refusal: text,
  reasoning_content: text,
  reasoning: text,
  reasoning_details: z.array(ReasoningDetail).nullish(),
  tool_calls: z.array(CallFragment).nullish(),
})

const Choice = z.object({
  delta: Delta.nullish(),
  message: Delta.nullish(),
  finish_reason: text,
  usage: Counts.nullish(),
})

/** An event of a stream, or a whole reply, which has `message` in the place of `delta`. */
export const Chunk = z.object({ choices: z.array(Choice).nullish(), usage: Counts.nullish() })

export type CallFragment = z.output<typeof CallFragment>
export type ReasoningDetail = z.output<typeof ReasoningDetail>
export type Counts = z.output<typeof Counts>
export type Delta = z.output<typeof Delta>
/** This fails to compile if the schema would refuse what OpenAI's own types allow. */
export type Chunk = Accepting<ChatCompletionChunk | ChatCompletion>
type Accepting<_Sent extends z.input<typeof Chunk>> = z.output<typeof Chunk>
