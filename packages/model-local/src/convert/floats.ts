/** The number formats of safetensors that can be converted, with their sizes in bytes. */
export const FLOAT_BYTES = { F32: 4, F16: 2, BF16: 2 }
export type FloatType = keyof typeof FLOAT_BYTES

const float = new Float32Array(1)
const floatBits = new Uint32Array(float.buffer)
let halves: Float32Array | undefined

export function toFloats(bytes: Uint8Array, type: FloatType): Float32Array {
  if (type === 'F32') return new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4)
  const words = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2)
  const values = new Float32Array(words.length)
  if (type === 'BF16') {
    const bits = new Uint32Array(values.buffer)
    for (let i = 0; i < words.length; i++) bits[i] = (words[i] ?? 0) << 16
    return values
  }
  halves ??= Float32Array.from({ length: 0x10000 }, (_, bits) => fromHalf(bits))
  for (let i = 0; i < words.length; i++) values[i] = halves[words[i] ?? 0] ?? 0
  return values
}

/** The value of an IEEE 754 half-precision number. Node 20 has no Float16Array. */
export function fromHalf(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1
  const exponent = (bits >> 10) & 0x1f
  const fraction = bits & 0x3ff
  if (exponent === 0x1f) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY
  return exponent === 0 ? sign * fraction * 2 ** -24 : sign * (0x400 + fraction) * 2 ** (exponent - 25)
}

/** The bits of the nearest finite half-precision number. */
export function toHalf(value: number): number {
  float[0] = value
  const bits = floatBits[0] ?? 0
  const sign = (bits >>> 16) & 0x8000
  const magnitude = Math.abs(value)
  if (magnitude < 2 ** -14) return sign | Math.round(magnitude * 2 ** 24)
  const rounded = ((bits & 0x7fffffff) + 0x1000) >>> 13
  return sign | Math.min(rounded - ((127 - 15) << 10), 0x7bff)
}
