import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { inputsOf } from '../scripts/test-inputs.ts'

const dependsOn = (name, other) => inputsOf(join('packages', name)).includes(join('packages', other, 'src'))

test('tests that start the built command depend on the source of every package', () => {
  for (const name of ['cli', 'web', 'mcp']) {
    const inputs = inputsOf(join('packages', name))
    for (const other of readdirSync('packages')) assert.ok(inputs.includes(join('packages', other, 'src')), other)
  }
})

test("a library's tests depend on its own source, and not on an unrelated tool's", () => {
  assert.deepEqual([dependsOn('text', 'text'), dependsOn('text', 'tool-memory')], [true, false])
})
