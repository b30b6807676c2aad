import assert from 'node:assert/strict'
import { test } from 'node:test'
import { TextDocument, unifiedDiff } from '@tackle/text'
import { applyPatch } from 'diff'
import fc from 'fast-check'
import iconv from 'iconv-lite'

const latin1 = (text) => Buffer.from(text, 'latin1')

async function edited(bytes, encoding, old, text) {
  const document = new TextDocument(bytes, encoding)
  const start = document.text.indexOf(old)
  return (await document.replace([{ start, end: start + old.length, text }])).bytes.toString('latin1')
}

const ALPHABETS = {
  'utf-8': 'é吕🐎',
  'utf-16le': 'é上🐎',
  'utf-16be': 'é上🐎',
  gbk: '吕誠丂',
  gb18030: '吕誠🐎',
  big5: '許功蓋',
  shift_jis: '表ソｱ',
  'iso-8859-1': 'éÿß',
  'windows-1252': 'é€’',
}

/** A file as a list of units, each a character, a line end or a stray byte, with its text and its bytes. */
function files(encoding) {
  const unit = (text, raw = text) => ({ text, bytes: iconv.encode(raw, encoding) })
  const characters = [...`ab \\${ALPHABETS[encoding]}`]
  const canStray = /^(utf-8|gb)/.test(encoding)
  const units = [...characters.map((text) => unit(text)), unit('\n'), unit('\n', '\r\n')]
  if (canStray) units.push({ text: '\ufffd', bytes: Buffer.of(0xff) })
  const part = fc.array(fc.constantFrom(...units), { maxLength: 20 })
  return fc.record({
    encoding: fc.constant(encoding),
    bom: fc.constantFrom('', encoding.startsWith('utf-') ? '\ufeff' : ''),
    parts: fc.tuple(part, part, part),
    text: fc.string({ unit: fc.constantFrom(...characters, '\n') }),
  })
}

const anyFile = fc.oneof(...Object.keys(ALPHABETS).map(files))
const textOf = (units) => units.map(({ text }) => text).join('')
const bytesOf = (units) => Buffer.concat(units.map(({ bytes }) => bytes))

test('over random encodings, line ends and edits, no byte outside the edit changes', async () => {
  const property = fc.asyncProperty(anyFile, async ({ encoding, bom, parts: [head, middle, tail], text }) => {
    const before = Buffer.concat([iconv.encode(bom, encoding), bytesOf(head)])
    const after = bytesOf(tail)
    const document = new TextDocument(Buffer.concat([before, bytesOf(middle), after]), encoding)
    const start = textOf(head).length
    const result = await document.replace([{ start, end: start + textOf(middle).length, text }])
    assert.deepEqual(result.bytes.subarray(0, before.length), before)
    assert.deepEqual(result.bytes.subarray(result.bytes.length - after.length), after)
    assert.equal(result.text, textOf(head) + text + textOf(tail))
  })
  await fc.assert(property, { seed: 1, numRuns: 600 })
})

test('rewriting any file with its own text changes no byte', async () => {
  const property = fc.asyncProperty(anyFile, async ({ encoding, bom, parts }) => {
    const document = new TextDocument(Buffer.concat([iconv.encode(bom, encoding), bytesOf(parts.flat())]), encoding)
    assert.deepEqual((await document.rewrite(document.text)).bytes, document.bytes)
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})

test('lines that an edit only repeats keep their own endings', async () => {
  const bytes = latin1('a\r\nb\nc\r\nd\ne\r\n')
  assert.equal(await edited(bytes, 'utf-8', 'a\nb\nc\nd\ne', 'A\nnew\nb\nc\nd\nE'), 'A\r\nnew\r\nb\nc\r\nd\nE\r\n')
  assert.equal(await edited(bytes, 'utf-8', 'a\nb\nc', 'A\nB\nC'), 'A\r\nB\nC\r\nd\ne\r\n')
})

test('a lone CR ends lines only in a file that has no LF', async () => {
  assert.equal(await edited(latin1('a\rb\r'), 'utf-8', 'a\nb', 'a\nx\nb'), 'a\rx\rb\r')
  assert.equal(await edited(latin1('1%\r2%\nb\n'), 'utf-8', 'b', 'b\nc'), '1%\r2%\nb\nc\n')
})

test('a stray byte inside an edit stays, and cannot be copied', async () => {
  assert.equal(await edited(latin1('a\xffb'), 'utf-8', 'a\ufffdb', 'x\ufffdy'), 'x\xffy')
  await assert.rejects(edited(latin1('a\xff b'), 'utf-8', 'b', '\ufffd'), /can only stay where it is/)
})

test('an edit that would fuse with a stray byte is refused', async () => {
  await assert.rejects(edited(latin1('\xc2 x'), 'gbk', ' ', 'a'), /would join the stray bytes/)
})

test('ranges that overlap, overrun or split a character are refused', async () => {
  const document = new TextDocument(Buffer.from('ab🐎'), 'utf-8')
  for (const ranges of [
    [
      [0, 2],
      [1, 2],
    ],
    [[0, 9]],
    [[-1, 0]],
    [[3, 4]],
  ]) {
    await assert.rejects(document.replace(ranges.map(([start, end]) => ({ start, end, text: 'x' }))), /the range/)
  }
})

test('a diff turns the old text into the new', async () => {
  const texts = fc.string({ unit: fc.constantFrom('a\n', 'b\n', 'c\n', 'same\n'.repeat(8), 'd'), maxLength: 30 })
  const property = fc.asyncProperty(texts, texts, async (before, after) => {
    const diff = await unifiedDiff({ path: 'f', text: before }, { path: 'f', text: after })
    assert.equal(applyPatch(before, diff), after)
  })
  await fc.assert(property, { seed: 1, numRuns: 300 })
})

test('a diff with thousands of changes is still exact', async () => {
  const before = Array.from({ length: 4000 }, (_, i) => `${i % 2 ? 'old' : 'kept'} ${i}\n`).join('')
  const after = before.replaceAll('old', 'new')
  const diff = await unifiedDiff({ path: 'f', text: before }, { path: 'f', text: after })
  assert.equal(applyPatch(before, diff), after)
  assert.doesNotMatch(diff, /^-kept/m)
})

test('a very long diff is cut, and says so', async () => {
  const diff = await unifiedDiff(undefined, { path: 'a', text: 'line\n'.repeat(30_000) })
  assert.ok(diff.endsWith('+line\n\\ 10001 more lines of this diff are left out\n'))
})

test('replacements can be made one by one, and give what the list gives', async () => {
  const document = new TextDocument(iconv.encode('吕,布\r\n'.repeat(500), 'gbk'), 'gbk')
  function* commas() {
    for (const { index } of document.text.matchAll(/,/g)) yield { start: index, end: index + 1, text: '；\n' }
  }
  const expected = iconv.encode('吕；\r\n布\r\n'.repeat(500), 'gbk')
  assert.deepEqual((await document.replace(commas())).bytes, expected)
  assert.deepEqual((await document.replace([...commas()].reverse())).bytes, expected)
})

test('a diff far into a huge text has its line numbers, and one that runs on is cut', async () => {
  const lines = 'same\n'.repeat(250_000)
  const diffOf = (before, after) => unifiedDiff({ path: 'f', text: before }, { path: 'f', text: after })
  assert.match(await diffOf(`${lines}old\n`, `${lines}new\n`), /@@ -249998,4 \+249998,4 @@/)
  assert.match(await diffOf(`a\n${lines}a\n`, `b\n${lines}b\n`), /-a\n\+b\n( same\n){3}\\ The rest of this diff/)
})
