import * as z from 'zod'
import { cannotConvert, type Repo, readJson } from '../pull/repo.ts'
import type { Metadata } from './gguf.ts'

const count = z.int().positive()
const Rope = z.object({
  rope_type: z.string().optional(),
  type: z.string().optional(),
  rope_theta: z.number().optional(),
  factor: z.number().default(1),
  low_freq_factor: z.number().default(1),
  high_freq_factor: z.number().default(4),
  original_max_position_embeddings: count.default(8192),
})
const Config = z.object({
  hidden_size: count,
  intermediate_size: count,
  num_hidden_layers: count,
  num_attention_heads: count,
  num_key_value_heads: count.nullish(),
  head_dim: count.nullish(),
  max_position_embeddings: count,
  vocab_size: count,
  rms_norm_eps: z.number().default(1e-6),
  rope_theta: z.number().default(10_000),
  rope_scaling: Rope.nullish(),
  rope_parameters: Rope.nullish(),
})

const TOP_TENSORS = new Map([
  ['model.embed_tokens', 'token_embd'],
  ['model.norm', 'output_norm'],
  ['lm_head', 'output'],
])
const LAYER_TENSORS = new Map([
  ['input_layernorm', 'attn_norm'],
  ['self_attn.q_proj', 'attn_q'],
  ['self_attn.k_proj', 'attn_k'],
  ['self_attn.v_proj', 'attn_v'],
  ['self_attn.o_proj', 'attn_output'],
  ['post_attention_layernorm', 'ffn_norm'],
  ['mlp.gate_proj', 'ffn_gate'],
  ['mlp.up_proj', 'ffn_up'],
  ['mlp.down_proj', 'ffn_down'],
])

interface Architecture {
  metadata: Metadata
  vocabularySize: number
  headSize: number
  /** Llama 3 stretches each rotation by a factor of its own, which GGUF has as a tensor. */
  ropeFactors: Float32Array | undefined
}

export async function readArchitecture(repo: Repo): Promise<Architecture> {
  const { model_type: kind } = await readJson(repo, 'config.json', z.object({ model_type: z.string() }))
  if (kind !== 'llama') throw cannotConvert(repo, `its architecture is ${kind}, and tackle converts only llama`)
  const config = await readJson(repo, 'config.json', Config)
  const rope = config.rope_parameters ?? config.rope_scaling ?? Rope.parse({})
  const scaling = rope.rope_type ?? rope.type ?? 'default'
  if (!['default', 'linear', 'llama3'].includes(scaling)) throw cannotConvert(repo, `it scales positions by ${scaling}`)
  const base = rope.rope_theta ?? config.rope_theta
  const headSize = config.head_dim ?? config.hidden_size / config.num_attention_heads
  return {
    vocabularySize: config.vocab_size,
    headSize,
    ropeFactors: scaling === 'llama3' ? ropeFactors(rope, base, headSize) : undefined,
    metadata: {
      'general.architecture': ['string', 'llama'],
      'llama.context_length': ['uint32', config.max_position_embeddings],
      'llama.embedding_length': ['uint32', config.hidden_size],
      'llama.block_count': ['uint32', config.num_hidden_layers],
      'llama.feed_forward_length': ['uint32', config.intermediate_size],
      'llama.attention.head_count': ['uint32', config.num_attention_heads],
      'llama.attention.head_count_kv': ['uint32', config.num_key_value_heads ?? config.num_attention_heads],
      'llama.attention.key_length': ['uint32', headSize],
      'llama.attention.value_length': ['uint32', headSize],
      'llama.attention.layer_norm_rms_epsilon': ['float32', config.rms_norm_eps],
      'llama.rope.dimension_count': ['uint32', headSize],
      'llama.rope.freq_base': ['float32', base],
      'llama.rope.scaling.factor': ['float32', scaling === 'linear' ? rope.factor : undefined],
    },
  }
}

/** GGUF's name for a tensor of transformers, if it has one. */
export function ggufName(name: string): string | undefined {
  const [, layer, part = ''] = /^(?:model\.layers\.(\d+)\.)?(.*)\.weight$/.exec(name) ?? []
  const known = (layer ? LAYER_TENSORS : TOP_TENSORS).get(part)
  return known && `${layer ? `blk.${layer}.` : ''}${known}.weight`
}

/** transformers rotates the two halves of a head against each other, and llama.cpp rotates neighbouring rows. */
export function interleaveHeads(weights: Float32Array, headSize: number, columns: number): Float32Array {
  const result = new Float32Array(weights.length)
  for (let row = 0; row * columns < weights.length; row++) {
    const inHead = row % headSize
    const from = row - inHead + (inHead >> 1) + (inHead % 2) * (headSize / 2)
    result.set(weights.subarray(from * columns, (from + 1) * columns), row * columns)
  }
  return result
}

function ropeFactors(rope: z.output<typeof Rope>, base: number, headSize: number): Float32Array {
  const { factor, low_freq_factor: low, high_freq_factor: high } = rope
  return Float32Array.from({ length: headSize / 2 }, (_, pair) => {
    const wavelength = 2 * Math.PI * base ** ((2 * pair) / headSize)
    const turns = rope.original_max_position_embeddings / wavelength
    const blend = Math.min(1, Math.max(0, (turns - low) / (high - low)))
    return 1 / ((1 - blend) / factor + blend)
  })
}
