import { ConfigError } from '@tackle/host'
import { cannotConvert, type Repo } from '../pull/repo.ts'
import { type Output, PIECE_BYTES, type Piece, piecesOf } from '../pull/transfer.ts'
import { FLOAT_BYTES, toFloats } from './floats.ts'
import { ggufHeader, padded, storedSize, type TensorInfo } from './gguf.ts'
import { ggufName, interleaveHeads, readArchitecture } from './llama.ts'
import { BLOCK, type Encoding, F32, Q4_0, Q8_0 } from './quantise.ts'
import { readShards, type SourceTensor } from './safetensors.ts'
import { tokenizerMetadata } from './tokenizer.ts'

const QUANTS = new Map(Object.entries({ Q4_0, Q8_0 }))
const ROWS_TO_ALIGN = 16
const NOTHING = new Uint8Array()

/** Plans the GGUF for a Llama model in safetensors. It reads the settings and the headers, and no weights. */
export async function planConversion(repo: Repo, quant: string): Promise<Output> {
  const wanted = QUANTS.get(quant)
  if (!wanted) {
    const known = [...QUANTS.keys()].join(' or ')
    throw new ConfigError(`${repo.name} has no GGUF, and tackle cannot make ${quant}. Ask for ${known}.`)
  }
  const { metadata, vocabularySize, headSize, ropeFactors } = await readArchitecture(repo)
  const tokenizer = await tokenizerMetadata(repo, vocabularySize)
  const tensors: TensorInfo[] = []
  if (ropeFactors) tensors.push({ name: 'rope_freqs.weight', shape: [ropeFactors.length], encoding: F32 })

  const sources = (await readShards(repo)).map((shard) => {
    const pieces = shard.tensors.flatMap((source) => {
      if (source.name.endsWith('.rotary_emb.inv_freq')) return skip(source.size)
      const name = ggufName(source.name)
      if (!name) throw cannotConvert(repo, `its tensor ${source.name} is not one of Llama's`)
      const tensor = { name, shape: source.shape, encoding: encodingOf(name, source.shape, wanted) }
      tensors.push(tensor)
      return convertTensor(source, tensor, headSize)
    })
    return { file: shard.file, pieces: [...skip(shard.headerSize), ...pieces] }
  })

  const header = ggufHeader(
    {
      ...metadata,
      'general.name': ['string', repo.name],
      'general.file_type': ['uint32', wanted.fileType],
      ...tokenizer,
    },
    tensors,
  )
  return {
    name: `model-${quant}.gguf`,
    size: tensors.reduce((sum, tensor) => sum + storedSize(tensor), header.length),
    header: Buffer.concat([header, ropeFactors ? padded(F32.encode(ropeFactors)) : NOTHING]),
    sources,
  }
}

function encodingOf(name: string, [, columns]: number[], wanted: Encoding): Encoding {
  if (columns === undefined || columns % BLOCK !== 0) return F32
  // These two choose the next token, and suffer most from rounding.
  return name === 'token_embd.weight' || name === 'output.weight' ? Q8_0 : wanted
}

function convertTensor(source: SourceTensor, { name, shape, encoding }: TensorInfo, headSize: number): Piece[] {
  const columns = shape[1] ?? 1
  const isRotated = /\.attn_[qk]\./.test(name)
  // Whole heads, to be reordered, and enough rows that only the last piece needs padding.
  const unit = (isRotated ? headSize : 1) * ROWS_TO_ALIGN * columns * FLOAT_BYTES[source.type]
  return piecesOf(source.size, Math.ceil(PIECE_BYTES / unit) * unit, (bytes) => {
    const weights = toFloats(bytes, source.type)
    return padded(encoding.encode(isRotated ? interleaveHeads(weights, headSize, columns) : weights))
  })
}

function skip(size: number): Piece[] {
  return piecesOf(size, PIECE_BYTES, () => NOTHING)
}
