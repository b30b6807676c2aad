import * as z from 'zod'
import { getJson, type Lookup } from './get-json.ts'
import type { Limits } from './limits.ts'
import type { Server } from './model-api.ts'

const SMALLEST_WINDOW = 1024
const TOKENS_PER_RATE = 1_000_000
const LEVELS = ['low', 'medium', 'high', 'xhigh', 'max'] as const

/** A field of another shape is as good as absent. */
const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)

/** Each server has its own names for the same facts. */
function entrySchema() {
  const count = lenient(z.int().positive())
  const window = lenient(z.int().min(SMALLEST_WINDOW))
  const modalities = lenient(z.object({ input_modalities: z.array(z.string()) }))
  const support = lenient(z.object({ supported: z.boolean() }).transform(({ supported }) => supported))
  const perToken = z.string().transform((text) => Number((Number(text) * TOKENS_PER_RATE).toPrecision(12)))
  const rate = perToken.pipe(z.number().min(0))
  return z.object({
    id: z.string(),
    max_input_tokens: window,
    max_model_len: window,
    max_context_length: window,
    context_length: window,
    context_window: window,
    meta: lenient(z.object({ n_ctx: window })),
    token_limits: lenient(z.object({ context_window: window, max_output_token_length: count })),
    max_tokens: count,
    max_output_tokens: count,
    top_provider: lenient(z.object({ max_completion_tokens: count })),
    architecture: modalities,
    modalities,
    supports_image_in: lenient(z.boolean()),
    capabilities: lenient(
      z.object({
        vision: lenient(z.boolean()),
        image_input: support,
        effort: lenient(z.record(z.string(), support)),
        thinking: lenient(z.object({ types: z.record(z.string(), support) })),
      }),
    ),
    pricing: lenient(
      z.object({ prompt: rate, completion: rate, input_cache_read: lenient(rate), input_cache_write: lenient(rate) }),
    ),
  })
}

type Entry = z.output<ReturnType<typeof entrySchema>>
type Listing = Record<string, ReturnType<typeof factsOf>>

/** Asks once for a server's models, and gives what it says of each. Every API lists them in the same shape. */
export async function fetchModels(server: Server, lookup: Lookup, limits: Limits): Promise<Listing> {
  // Built when the answer comes, so that it delays no request.
  const schema = z.lazy(() => z.object({ data: z.array(entrySchema()).nullable() }))
  const { data } = await getJson(schema, server, lookup, limits)
  return Object.fromEntries(data?.map((entry) => [entry.id, factsOf(entry)]) ?? [])
}

function factsOf(entry: Entry) {
  const { token_limits: limits, capabilities, pricing } = entry
  const inputs = (entry.architecture ?? entry.modalities)?.input_modalities
  return {
    contextWindow:
      entry.max_input_tokens ??
      entry.max_model_len ??
      entry.max_context_length ??
      entry.context_length ??
      entry.context_window ??
      entry.meta?.n_ctx ??
      limits?.context_window,
    maxOutputTokens:
      entry.max_output_tokens ??
      entry.max_tokens ??
      entry.top_provider?.max_completion_tokens ??
      limits?.max_output_token_length,
    images: inputs?.includes('image') ?? entry.supports_image_in ?? capabilities?.image_input ?? capabilities?.vision,
    efforts: effortsOf(entry),
    price: pricing && {
      input: pricing.prompt,
      output: pricing.completion,
      cached: pricing.input_cache_read,
      cacheWrite: pricing.input_cache_write,
    },
  }
}

function effortsOf({ capabilities }: Entry): ('off' | 'on' | (typeof LEVELS)[number])[] | undefined {
  const types = capabilities?.thinking?.types
  if (!types) return undefined
  if (!types.adaptive) return types.enabled ? ['off', 'on'] : []
  const levels = LEVELS.filter((level) => capabilities.effort?.[level])
  return types.disabled === false ? levels : ['off', ...levels]
}
