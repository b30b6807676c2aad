import assert from 'node:assert/strict'
import { test } from 'node:test'
import { clip, didYouMean, formatBytes, matchesWildcard, nearestLines, stripControls } from '@tackle/text'

test('clipping keeps both ends, whole characters, and the limit', () => {
  const { text } = clip(`start${'吕'.repeat(1000)}end`, { maxBytes: 200 })
  assert.match(text, /^start吕+\n\[… cut here: \d+ bytes.*\]\n吕+end$/)
  assert.ok(Buffer.byteLength(text) <= 200)
})

test('sizes read as people say them', () => {
  assert.deepEqual([0, 1536, 50 * 2 ** 20].map(formatBytes), ['0 B', '1.5 KB', '50 MB'])
})

test('an unknown name gets the nearest, else the list', () => {
  assert.equal(didYouMean('bsah', ['bash', 'grep']), 'Did you mean "bash"?')
  assert.equal(didYouMean('zzz', ['bash', 'grep']), 'Choose from: bash, grep.')
})

test('control codes are stripped, and tabs and line feeds kept', () => {
  assert.equal(stripControls('\x1b[31ma\tb\r\n\u202ec'), 'a\tb\nc')
  assert.equal(stripControls('\x1b]0;my title\x07a\x1b[38:5:1mb\x1b]8;;x y\x1b\\c\x1b(B\x1b7\x9b2J'), 'abc')
})

test('a star stands for any run of characters', () => {
  assert.deepEqual(
    ['a*c', '*', 'ab*bc', 'a.c'].map((pattern) => matchesWildcard(pattern, 'abc')),
    [true, true, false, false],
  )
})

test('the nearest lines are found despite other indentation or a typo', () => {
  const text = `${'filler\n'.repeat(50)}function total(items) {\n\treturn sum(items)\n}\n`
  assert.match(nearestLines(text, 'function total(items) {\n  return sum(items)'), /51\tfunction.*\n52\t\treturn sum/)
  assert.match(nearestLines(text, 'retrun sum(item)'), /52\t\treturn sum/)
  assert.match(nearestLines(text, '吕布字奉先'), /Nothing in the file is like it/)
})
