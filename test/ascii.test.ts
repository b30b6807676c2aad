import assert from 'node:assert/strict'
import { test } from 'node:test'
import { runInThisContext } from 'node:vm'
import { toAscii } from '../scripts/ascii.ts'

test('a regular expression matches the same once the bundle is made ASCII', () => {
  const sample = 'a é \\é 吕布 가 😀 😁 \\u00e9'
  for (const literal of ['/[À-ſ가-힣]|吕布/g', '/[😀-😁]/gu', '/😀+/gu', '/\\é/g', '/\\\\é/g']) {
    const escaped = toAscii(literal)
    assert.match(escaped, /^[ -~]+$/)
    const expected = sample.match(runInThisContext(literal))
    assert.ok(expected, literal)
    assert.deepEqual(sample.match(runInThisContext(escaped)), expected, literal)
  }
})
