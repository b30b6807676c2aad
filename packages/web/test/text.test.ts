import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseDiff } from '@tackle/runtime/diff'
import { plainOutput, reveal } from '../page/format.ts'

test('lines of a hunk that look like headers stay lines of that file', () => {
  const diff =
    '--- a/x.sql\n+++ b/x.sql\n@@ -7,2 +7,2 @@\n kept\r\n--- old\n+++ new\n--- /dev/null\n+++ b/y\n@@ -0,0 +1 @@\n+made\n'
  assert.deepEqual(parseDiff(diff), [
    {
      path: 'x.sql',
      oldPath: 'x.sql',
      newPath: 'x.sql',
      lines: [
        { kind: 'same', text: 'kept', number: 7 },
        { kind: 'removed', text: '-- old', number: 8 },
        { kind: 'added', text: '++ new', number: 8 },
      ],
    },
    { path: 'y (new)', newPath: 'y', lines: [{ kind: 'added', text: 'made', number: 1 }] },
  ])
})

test('characters that would hide a part of a command are spelt out', () => {
  assert.equal(reveal('ls\r\u202e中\n'), 'ls‹U+000D›‹U+202E›中\n')
  assert.equal(reveal('a\u2060\u200f\u2028\u{e0041}\t👩‍💻'), 'a‹U+2060›‹U+200F›‹U+2028›‹U+E0041›\t👩‍💻')
})

test("a program's colours and redrawn lines are not shown", () => {
  assert.equal(plainOutput('\x1b[31mred\x1b[0m\r\n10%\r100%\n'), 'red\n100%')
})
