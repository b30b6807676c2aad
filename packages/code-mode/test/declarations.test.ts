import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as z from 'zod'
import { compile } from '../src/compile.ts'
import { declareTools, typeOf } from '../src/declarations.ts'

const typeOfZod = (schema) => typeOf(z.toJSONSchema(schema))

test('schemas become the types that they stand for', () => {
  assert.equal(typeOfZod(z.array(z.enum(['a', 'b']).nullable())), '("a" | "b" | null)[]')
  assert.equal(typeOfZod(z.tuple([z.int(), z.literal(true)])), '[number, true]')
  assert.equal(typeOfZod(z.record(z.string(), z.boolean())), 'Record<string, boolean>')
  assert.equal(typeOfZod(z.object({ 'a-b': z.unknown().optional() })), '{ "a-b"?: unknown }')
  assert.equal(typeOf({ type: ['string', 'null'] }), 'string | null')
  assert.equal(typeOf({ type: 'array', items: { $ref: '#/$defs/n' }, $defs: { n: { type: 'integer' } } }), 'number[]')
})

test('a recursive schema ends in unknown', () => {
  assert.equal(typeOf({ type: 'object', properties: { next: { $ref: '#' } } }), '{ next?: unknown }')
})

test('references that fan out stay small', () => {
  const level = (n) => ({ properties: { a: { $ref: `#/$defs/${n + 1}` }, b: { $ref: `#/$defs/${n + 1}` } } })
  const $defs = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [n, level(n)]))
  assert.ok(typeOf({ $ref: '#/$defs/0', $defs }).length < 5000)
})

test('odd names and descriptions still make valid TypeScript', () => {
  const parameters = { type: 'object', properties: { glob: { type: 'string', description: 'such as **/*.ts' } } }
  const declared = declareTools([{ name: 'a__get-sum', description: 'Ends */ early.', parameters, outputSchema() {} }])
  assert.match(declared, /"a__get-sum"\(args\?: .*\): Promise<unknown>/)
  assert.equal(compile(declared).replace(/\s/g, ''), '(async()=>{})')
})
