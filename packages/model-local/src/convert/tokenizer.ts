import * as z from 'zod'
import { cannotConvert, type Repo, readJson, readText } from '../pull/repo.ts'
import type { Metadata } from './gguf.ts'

const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4, unused: 5, byte: 6 }
const LLAMA_3_SPLIT = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`

const Splitter = z.object({ type: z.string(), pattern: z.object({ Regex: z.string().optional() }).optional() })
const Tokenizer = z.object({
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean().optional() })).default([]),
  pre_tokenizer: Splitter.extend({ pretokenizers: z.array(Splitter).optional() }).nullish(),
  post_processor: z.unknown().optional(),
  model: z.object({
    type: z.literal('BPE').optional(),
    byte_fallback: z.boolean().optional(),
    vocab: z.record(z.string(), z.int()),
    merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(' '))])),
  }),
})
type Tokenizer = z.output<typeof Tokenizer>

const NamedToken = z.union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)])
const NamedTemplates = z
  .array(z.object({ name: z.string(), template: z.string() }))
  .transform((templates) => templates.find(({ name }) => name === 'default')?.template)
const Settings = z.object({
  bos_token: NamedToken.nullish(),
  eos_token: NamedToken.nullish(),
  add_bos_token: z.boolean().nullish(),
  chat_template: z.union([z.string(), NamedTemplates]).nullish(),
})

/** The tokenizer and the chat template as GGUF has them. `size` is the number of rows in the embedding. */
export async function tokenizerMetadata(repo: Repo, size: number): Promise<Metadata> {
  const tokenizer = await readJson(repo, 'tokenizer.json', Tokenizer)
  const settings = await readJson(repo, 'tokenizer_config.json', Settings)
  const template = (await readText(repo, 'chat_template.jinja')) ?? settings.chat_template
  if (!template) throw cannotConvert(repo, 'it has no chat template, so it is not an instruct model')

  const { vocab, merges, byte_fallback: isSentencePiece } = tokenizer.model
  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`)
  const types = tokens.map(() => TOKEN_TYPES.unused)
  for (const [token, id] of Object.entries(vocab)) {
    tokens[id] = token
    types[id] = isSentencePiece && /^<0x[\dA-F]{2}>$/.test(token) ? TOKEN_TYPES.byte : TOKEN_TYPES.normal
  }
  for (const { id, content, special } of tokenizer.added_tokens) {
    tokens[id] = content
    types[id] = special ? TOKEN_TYPES.control : TOKEN_TYPES.userDefined
  }
  if (tokens.length > size) throw cannotConvert(repo, 'its tokenizer has more tokens than its weights')

  const idOf = (token: string | null | undefined) =>
    token && tokens.includes(token) ? tokens.indexOf(token) : undefined
  const addsStart = settings.add_bos_token ?? JSON.stringify(tokenizer.post_processor ?? '').includes('"SpecialToken"')
  return {
    'tokenizer.ggml.model': ['string', isSentencePiece ? 'llama' : 'gpt2'],
    'tokenizer.ggml.pre': ['string', isSentencePiece ? 'default' : splitterName(repo, tokenizer)],
    'tokenizer.ggml.tokens': ['string', tokens],
    'tokenizer.ggml.token_type': ['int32', types],
    'tokenizer.ggml.merges': ['string', isSentencePiece ? undefined : merges],
    'tokenizer.ggml.scores': ['float32', isSentencePiece ? scoresOf(tokens, merges) : undefined],
    'tokenizer.ggml.bos_token_id': ['uint32', idOf(settings.bos_token)],
    'tokenizer.ggml.eos_token_id': ['uint32', idOf(settings.eos_token)],
    'tokenizer.ggml.add_bos_token': ['bool', addsStart],
    'tokenizer.chat_template': ['string', template],
  }
}

/** llama.cpp knows the rules for splitting text into words by name. Under a wrong name a model quietly gets worse. */
function splitterName(repo: Repo, { pre_tokenizer: splitter }: Tokenizer): string {
  const steps = splitter?.pretokenizers ?? (splitter ? [splitter] : [])
  const rules = steps.map(({ type, pattern }) => pattern?.Regex ?? type).join(' then ')
  if (rules === 'ByteLevel') return 'gpt-2'
  if (rules === 'Digits then ByteLevel') return 'smollm'
  if (rules === `${LLAMA_3_SPLIT} then ByteLevel`) return 'llama-bpe'
  throw cannotConvert(repo, 'its tokenizer splits text in a way that tackle does not know')
}

/** SentencePiece joins the pair with the best score first, where tokenizer.json lists the pairs in that order. */
function scoresOf(tokens: string[], merges: string[]): number[] {
  const ranks = new Map(merges.map((pair, rank) => [pair.replace(' ', ''), rank] as const).reverse())
  return tokens.map((token) => -(ranks.get(token) ?? merges.length))
}
