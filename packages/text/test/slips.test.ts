import assert from 'node:assert/strict'
import { test } from 'node:test'
import { findOddity, findSlip, finishesWithin } from '@tackle/text'

const CODE = Array.from({ length: 12 }, (_, i) => `step${i}()\n`).join('')

test('a placeholder is noticed in any kind of comment, in English and Chinese', () => {
  for (const line of [
    '// ... rest of the code unchanged ...',
    '# ... existing code ...',
    '/* rest of file */',
    '<!-- the remaining sections stay the same -->',
    '{/* … other components … */}',
    '-- (previous queries unchanged)',
    '// Rest of the implementation goes here',
    '[... omitted for brevity]',
    '// 其余代码保持不变',
    '# ……省略……',
    '// ...',
    'function load() { /* unchanged */ }',
    'The rest of the document is unchanged.',
  ]) {
    assert.match(findSlip(CODE, `step0()\n${line}\n`) ?? '', /stands in for text/, line)
  }
})

test('ordinary comments and code are no placeholders', () => {
  for (const line of ['...rest,', '// Skips the rest of the line.', '# Load existing users', '...otherProps']) {
    assert.equal(findSlip(CODE, `step0()\n${line}\n`), undefined, line)
  }
  assert.equal(findSlip(CODE, `${CODE}// ... existing code ...\n`), undefined)
  assert.equal(findSlip(`// ... more ...\n${CODE}`, '// ... more ...\n'), undefined)
})

test('line numbers are noticed, but not the ids of a table', () => {
  assert.match(findSlip('a\nb\nc\n', '1\ta\n2\tB\n3\tc\n'), /line numbers/)
  assert.match(findSlip('port = 80', '12\tport = 81'), /line numbers/)
  assert.match(findSlip('1\tAnn\n2\tBo\n', '1\t1\tAnn\n2\t2\tBo\n'), /line numbers/)
  assert.equal(findSlip('1\tAnn\n2\tBo\n', '1\tAnne\n2\tBob\n3\tCy\n'), undefined)
  assert.equal(findSlip('none yet\n', 'id\tname\n1\tAnn\n2\tBo\n'), undefined)
})

test('the mask of a key is refused only where a key would go', () => {
  assert.match(findSlip('KEY = "sk-0123456789ab"\n', 'KEY = "[redacted]"\n'), /real one/)
  assert.equal(findSlip('Keys are hidden.\n', 'Keys show as [redacted].\n'), undefined)
})

test('line breaks that are escaped twice are noticed, but not those in a string', () => {
  assert.match(findSlip('a\nb\n', 'a\\nB\\n'), /real line breaks/)
  assert.match(findOddity('', 'import os\\nprint("a")\\n'), /line breaks/)
  for (const text of ['print("a\\nb\\n")\n', '{"text": "a\\nb"}', 'cd C:\\new\\notes']) {
    assert.equal(findOddity('', text), undefined, text)
  }
})

test("a template's token draws a warning, unless the text had one", () => {
  assert.match(findOddity('', 'name = <|"|>Ann<|"|>'), /chat template/)
  assert.equal(findOddity('stop = "<|im_end|>"', 'stop = ["<|im_end|>"]'), undefined)
})

test('a regex that backtracks for ever is stopped', () => {
  assert.equal(
    finishesWithin(20, () => /^(a+)+$/.test(`${'a'.repeat(60)}!`)),
    false,
  )
})
