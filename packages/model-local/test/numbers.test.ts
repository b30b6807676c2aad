import assert from 'node:assert/strict'
import { test } from 'node:test'
import { fromHalf, toHalf } from '../src/convert/floats.ts'
import { interleaveHeads } from '../src/convert/llama.ts'
import { Q4_0, Q8_0 } from '../src/convert/quantise.ts'

test('every finite half-precision number survives the way there and back', () => {
  assert.deepEqual([0x3c00, 0xc000, 0x7bff, 1].map(fromHalf), [1, -2, 65504, 2 ** -24])
  for (let bits = 0; bits <= 0xffff; bits++) {
    if (Number.isFinite(fromHalf(bits))) assert.equal(toHalf(fromHalf(bits)), bits)
  }
})

test('a quantised weight is within a step of the original, in the layout of ggml', () => {
  const weights = Float32Array.from({ length: 32 }, (_, i) => Math.sin(i * 1.7) * 0.3)
  const [eight, four] = [Q8_0, Q4_0].map((encoding) => Buffer.from(encoding.encode(weights)))
  const [fine, coarse] = [eight, four].map((block) => fromHalf(block.readUInt16LE()))
  for (const [i, weight] of weights.entries()) {
    assert.ok(Math.abs(eight.readInt8(2 + i) * fine - weight) <= fine * 0.6)
    const nibble = i < 16 ? four[2 + i] & 15 : four[2 + i - 16] >> 4
    assert.ok(Math.abs((nibble - 8) * coarse - weight) <= Math.abs(coarse))
  }
  assert.deepEqual(Q8_0.encode(new Float32Array(32)), Buffer.alloc(34))
})

test("the halves of each head's rows are interleaved", () => {
  assert.deepEqual([...interleaveHeads(Float32Array.of(0, 1, 2, 3, 4, 5, 6, 7), 4, 1)], [0, 2, 1, 3, 4, 6, 5, 7])
})
