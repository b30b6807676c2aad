import type { Encoding } from './quantise.ts'

const VERSION = 3
const ALIGNMENT = 32
const TYPE_IDS = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 }

type Scalar = string | number | boolean
type ScalarType = Exclude<keyof typeof TYPE_IDS, 'array'>

/** A model's settings. A key without a value is left out. */
export type Metadata = Record<string, [ScalarType, Scalar | Scalar[] | undefined]>

export interface TensorInfo {
  name: string
  /** Rows first, as in safetensors. */
  shape: number[]
  encoding: Encoding
}

/** The bytes that a tensor takes, with the padding after it. */
export function storedSize({ shape, encoding }: TensorInfo): number {
  return aligned(shape.reduce((count, length) => count * length, encoding.bytesPerWeight))
}

export function padded(bytes: Uint8Array): Uint8Array {
  return bytes.length % ALIGNMENT === 0 ? bytes : Buffer.concat([bytes], aligned(bytes.length))
}

/** All of a GGUF file that comes before the tensors' data, which must follow in this order. */
export function ggufHeader(metadata: Metadata, tensors: TensorInfo[]): Uint8Array {
  const entries = Object.entries(metadata).flatMap(([key, [type, value]]) =>
    value === undefined ? [] : [Buffer.concat([string(key), typed(type, value)])],
  )
  let offset = 0
  const infos = tensors.map((tensor) => {
    const { name, shape, encoding } = tensor
    const dimensions = shape.toReversed().map(uint64)
    const info = [string(name), uint32(shape.length), ...dimensions, uint32(encoding.id), uint64(offset)]
    offset += storedSize(tensor)
    return Buffer.concat(info)
  })
  const counts = [uint64(tensors.length), uint64(entries.length)]
  return padded(Buffer.concat([Buffer.from('GGUF'), uint32(VERSION), ...counts, ...entries, ...infos]))
}

function typed(type: ScalarType, value: Scalar | Scalar[]): Buffer {
  if (!Array.isArray(value)) return Buffer.concat([uint32(TYPE_IDS[type]), scalar(type, value)])
  const items = Buffer.concat(value.map((item) => scalar(type, item)))
  return Buffer.concat([uint32(TYPE_IDS.array), uint32(TYPE_IDS[type]), uint64(value.length), items])
}

function scalar(type: ScalarType, value: Scalar): Buffer {
  if (type === 'string') return string(String(value))
  if (type === 'bool') return Buffer.of(Number(value))
  if (type !== 'float32') return uint32(Number(value) >>> 0)
  const bytes = Buffer.allocUnsafe(4)
  bytes.writeFloatLE(Number(value))
  return bytes
}

function string(text: string): Buffer {
  return Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)])
}

function uint32(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(4)
  bytes.writeUInt32LE(value)
  return bytes
}

function uint64(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(8)
  bytes.writeBigUInt64LE(BigInt(value))
  return bytes
}

function aligned(size: number): number {
  return Math.ceil(size / ALIGNMENT) * ALIGNMENT
}
