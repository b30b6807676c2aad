import type { ContentBlock, Message, RawMessageStreamEvent } from '@anthropic-ai/sdk/resources/messages'
import * as z from 'zod'

const text = z.string().nullish()
const count = z.number().nullish()

const Counts = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
})

const KnownBlock = z.object({ type: z.string(), text, thinking: text, signature: text, id: text, name: text })
/** Loose, since a block that we do not know has to go back as it came. */
const Block = KnownBlock.loose()

const StopDetails = z.object({ category: text, explanation: text }).nullish()

const Envelope = z.object({
  type: z.string(),
  index: count,
  message: z.object({ usage: Counts.nullish() }).optional(),
  delta: z
    .object({ type: text, text, thinking: text, signature: text, partial_json: text, stop_reason: text })
    .extend({ stop_details: StopDetails })
    .optional(),
  stop_reason: text,
  stop_details: StopDetails,
  usage: Counts.nullish(),
})

/** An event of a stream, or a whole message. The fields of all are in one shape, so an unknown event passes. */
export const Event = Envelope.extend({ content_block: Block.optional(), content: z.array(Block).optional() })

export type Counts = z.output<typeof Counts>
export type Block = z.output<typeof Block>
/** This fails to compile if the schemas would refuse what Anthropic's own types allow. */
export type Event = Accepting<RawMessageStreamEvent | Message, ContentBlock>
type Accepting<_Event extends z.input<typeof Envelope>, _Block extends z.input<typeof KnownBlock>> = z.output<
  typeof Event
>
