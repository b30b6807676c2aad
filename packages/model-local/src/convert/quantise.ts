import { toHalf } from './floats.ts'

/** Quantised weights come in blocks of this many, each with one half-precision scale. */
export const BLOCK = 32

/** A way to store weights. `id` is ggml's number for the tensor type, `fileType` llama.cpp's for a whole model. */
export interface Encoding {
  id: number
  fileType: number
  bytesPerWeight: number
  encode(weights: Float32Array): Uint8Array
}

export const F32: Encoding = {
  id: 0,
  fileType: 0,
  bytesPerWeight: 4,
  encode: (weights) => new Uint8Array(weights.buffer, weights.byteOffset, weights.byteLength),
}
export const Q4_0: Encoding = { id: 2, fileType: 2, bytesPerWeight: 18 / BLOCK, encode: toFourBits }
export const Q8_0: Encoding = { id: 8, fileType: 7, bytesPerWeight: 34 / BLOCK, encode: toEightBits }

function toEightBits(weights: Float32Array): Uint8Array {
  const blocks = Buffer.alloc(weights.length * Q8_0.bytesPerWeight)
  for (let start = 0, at = 0; start < weights.length; start += BLOCK) {
    const scale = Math.abs(extremeOf(weights, start)) / 127
    const inverse = scale && 1 / scale
    at = blocks.writeUInt16LE(toHalf(scale), at)
    // Truncating a positive number is much faster than Math.round.
    for (let i = start; i < start + BLOCK; i++) blocks[at++] = (((weights[i] ?? 0) * inverse + 128.5) | 0) - 128
  }
  return blocks
}

function toFourBits(weights: Float32Array): Uint8Array {
  const blocks = Buffer.alloc(weights.length * Q4_0.bytesPerWeight)
  for (let start = 0, at = 0; start < weights.length; start += BLOCK) {
    const scale = extremeOf(weights, start) / -8
    const inverse = scale && 1 / scale
    at = blocks.writeUInt16LE(toHalf(scale), at)
    for (let i = start; i < start + BLOCK / 2; i++) {
      const low = Math.min(15, ((weights[i] ?? 0) * inverse + 8.5) | 0)
      const high = Math.min(15, ((weights[i + BLOCK / 2] ?? 0) * inverse + 8.5) | 0)
      blocks[at++] = low | (high << 4)
    }
  }
  return blocks
}

/** The weight of a block that is farthest from zero. */
function extremeOf(weights: Float32Array, start: number): number {
  let extreme = 0
  let magnitude = 0
  for (let i = start; i < start + BLOCK; i++) {
    const weight = weights[i] ?? 0
    if (Math.abs(weight) <= magnitude) continue
    extreme = weight
    magnitude = Math.abs(weight)
  }
  return extreme
}
