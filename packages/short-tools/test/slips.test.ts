import assert from 'node:assert/strict'
import { test } from 'node:test'
import { mendsOf } from '../src/steer/slips.ts'

test('a slip that the text gives away is mended in its own line', () => {
  for (const [path, text, mended] of [
    ['a.json', '{\n  "a": 1\n  "b": 2\n}', '  "a": 1,'],
    ['a.json', '{\n  "a": 1,\n  "b": 2,\n}', '  "b": 2'],
    ['a.sh', 'x=1 # it\'s one\necho "at $x\necho "ok"', 'echo "at $x"'],
    ['a.py', 'print("a)\nprint("b")', 'print("a")'],
    ['a.js', "const n = f(1);\nconsole.log('(', n;", "console.log('(', n);"],
    ['a.js', 'const height = 7\nalert(heigth)', 'alert(height)'],
    ['a.py', 'n = 1\npritn(n)', 'print(n)'],
    ['a.py', 'for n in [1]\n    print(n)', 'for n in [1]:'],
    ['a.py', '#!/bin/python3\nr = 3\nprint(math.pi * r)', 'import math\nr = 3'],
  ]) {
    assert.deepEqual(
      mendsOf(path, text).map(([, to]) => to),
      [mended],
      text,
    )
  }
})

test('sound code and prose have none', () => {
  for (const [path, text] of [
    ['a.json', '{"a": [1, 2]}'],
    ['a.py', "import os, math\nform = 1\nfrom_ = os.sep  # don't (\nif (form and\n      from_):\n    print(math.pi)"],
    ['a.js', 'const left = 1, felt = 2, lfet = 3\nf(\n  `a "\n b`,\n)'],
    ['a.py', 'q = (a // b)'],
    ['a.py', 'from x import y\nprint(r.form)'],
    ['a.py', '"""It\'s (one\n"""'],
    ['a.js', 'f(s.replace(/"/g, ""))'],
    ['a.sh', "cat <<END\nit's\nEND"],
    ['a.md', 'He said "hi (once'],
  ]) {
    assert.deepEqual(mendsOf(path, text), [], text)
  }
})
