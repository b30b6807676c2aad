import { buffer } from 'node:stream/consumers'
import { isObject, tryParseJson } from '@tackle/plumbing'
import * as z from 'zod'
import { cannotConvert, type Repo, type RepoFile, readJson } from '../pull/repo.ts'
import { FLOAT_BYTES, type FloatType } from './floats.ts'

const LENGTH_BYTES = 8
const MAX_HEADER_BYTES = 100_000_000
const INDEX = 'model.safetensors.index.json'

const Entry = z.object({
  dtype: z.enum(['F32', 'F16', 'BF16']),
  shape: z.array(z.int().positive()),
  data_offsets: z.tuple([z.int(), z.int()]),
})

export interface SourceTensor {
  name: string
  type: FloatType
  shape: number[]
  size: number
}

/** A safetensors file: a header, and then its tensors in this order with no gaps. */
interface Shard {
  file: RepoFile
  headerSize: number
  tensors: SourceTensor[]
}

export async function readShards(repo: Repo): Promise<Shard[]> {
  const index = repo.files.some(({ path }) => path === INDEX)
    ? await readJson(repo, INDEX, z.object({ weight_map: z.record(z.string(), z.string()) }))
    : undefined
  const shards: Shard[] = []
  for (const name of index ? new Set(Object.values(index.weight_map)) : ['model.safetensors']) {
    const file = repo.files.find(({ path }) => path === name)
    if (!file) throw cannotConvert(repo, `it has no ${name}`)
    shards.push(await readShard(repo, file))
  }
  return shards
}

async function readShard(repo: Repo, file: RepoFile): Promise<Shard> {
  const damaged = cannotConvert(repo, `${file.path} is damaged or incomplete`)
  if (file.size < LENGTH_BYTES) throw damaged
  const headerSize = LENGTH_BYTES + Number((await buffer(repo.read(file, 0, LENGTH_BYTES))).readBigUInt64LE())
  if (headerSize === LENGTH_BYTES || headerSize > Math.min(file.size, MAX_HEADER_BYTES)) throw damaged
  const header = tryParseJson(String(await buffer(repo.read(file, LENGTH_BYTES, headerSize))))
  if (!isObject(header)) throw damaged

  const entries = Object.entries(header).flatMap(([name, value]) => {
    if (name === '__metadata__') return []
    const { data } = Entry.safeParse(value)
    if (!data) throw cannotConvert(repo, `its tensor ${name} is not of F32, F16 or BF16 numbers`)
    return [{ name, type: data.dtype, shape: data.shape, start: data.data_offsets[0] }]
  })
  let position = 0
  const tensors = entries
    .sort((a, b) => a.start - b.start)
    .map(({ name, type, shape, start }) => {
      if (start !== position) throw damaged
      const size = shape.reduce((count, length) => count * length, FLOAT_BYTES[type])
      position += size
      return { name, type, shape, size }
    })
  if (headerSize + position !== file.size) throw damaged
  return { file, headerSize, tensors }
}
