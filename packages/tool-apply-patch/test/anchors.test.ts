import assert from 'node:assert/strict'
import { test } from 'node:test'
import { TextDocument } from '@tackle/text'
import fc from 'fast-check'
import { replacementsFor } from '../src/locate.ts'
import { parsePatch } from '../src/parse.ts'

const parse = (...lines) => parsePatch(['*** Begin Patch', ...lines, '*** End Patch'].join('\n'))

/** The text after the hunks, or the error. */
async function update(text, lines, path = 'a') {
  try {
    const replacements = replacementsFor(text, parse('*** Update File: a', ...lines)[0].hunks, path)
    return (await new TextDocument(Buffer.from(text), 'utf-8').replace(replacements)).text
  } catch (error) {
    return error.message
  }
}

const STYLES = [
  (name) => ({ head: `def ${name}():`, open: [], close: [''] }),
  (name) => ({ head: `def ${name}(`, open: ['    a,', '):'], close: [] }),
  (name) => ({ head: `function ${name}() {`, open: [], close: ['}', ''] }),
  (name) => ({ head: `void ${name}()`, open: ['{', 'retry:'], close: ['}'] }),
]
const STATEMENTS = ['    say("a")', '    say("b")', '    return 0']
const LOOKS = [(line) => line, (line) => `${line}  `, (line) => line.replace(/"(.)"/, '“$1”')]

test('in any order, a hunk that matches inside its block lands there, and any other is refused', async () => {
  const line = fc.record({ text: fc.constantFrom(...STATEMENTS), look: fc.constantFrom(...LOOKS) })
  const body = fc.uniqueArray(line, { minLength: 1, selector: ({ text }) => text })
  const edit = fc.record({ block: fc.nat(3), text: fc.constantFrom(...STATEMENTS) })
  const property = fc.asyncProperty(
    fc.constantFrom(...STYLES),
    fc.array(body, { minLength: 4, maxLength: 4 }),
    fc.uniqueArray(edit, { minLength: 1, maxLength: 3, selector: ({ block, text }) => block + text }),
    async (style, bodies, edits) => {
      const fileWith = (done) =>
        bodies.flatMap((lines, block) => {
          const { head, open, close } = style(`f${block}`)
          const isDone = (text) => done.some((one) => one.block === block && one.text === text)
          return [head, ...open, ...lines.map(({ text, look }) => (isDone(text) ? '    new' : look(text))), ...close]
        })
      const hunks = edits.flatMap(({ block, text }) => [`@@ ${style(`f${block}`).head}`, `-${text}`, '+    new'])
      const result = await update(`${fileWith([]).join('\n')}\n`, hunks)
      const allMatch = edits.every(({ block, text }) => bodies[block].some((one) => one.text === text))
      if (allMatch) assert.equal(result, `${fileWith(edits).join('\n')}\n`)
      else assert.match(result, /^Nothing was changed/)
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('anchors nest, and the inner one must be in the outer', async () => {
  const text = 'class A:\n  def run():\n    x\nclass B:\n  def run():\n    x\n  def stop():\n    x\n'
  assert.equal(
    await update(text, ['@@ class B:', '@@ def run():', '-    x', '+    y']),
    text.replace(/x(?=\n {2}def s)/, 'y'),
  )
  assert.match(await update(text, ['@@ class A:', '@@ def stop():', '-    x', '+    y']), /only elsewhere/)
})

test('a heading and a section are blocks too', async () => {
  assert.match(await update('[a]\nx=1\n[b]\ny=1\n', ['@@ [a]', '-y=1', '+y=2']), /only elsewhere/)
  const page = '# A\n## Inner\nx\n# B\ny\n'
  assert.match(await update(page, ['@@ # A', '-y', '+z'], 'a.md'), /only elsewhere/)
  assert.equal(await update(page, ['@@ # A', '-x', '+z'], 'a.md'), page.replace('x', 'z'))
})

test('a hunk may be just after the block that its anchor names, as git writes it', async () => {
  const text = 'def f():\n  x\n\nLIMIT = 1\n'
  assert.equal(await update(text, ['@@ def f():', '-LIMIT = 1', '+LIMIT = 2']), text.replace('1', '2'))
})

test('a lax match near the anchor and an exact one further on are refused as two places', async () => {
  assert.match(await update('top\nx \nmid\nx\n', ['@@ top', '-x', '+y']), /fits 2 places \(lines 2, 4\)/)
})

test('hunks that overlap are refused', async () => {
  assert.match(await update('f:\n a\n', ['@@ f:', '- a', '+ b', '@@ f:', '- a', '+ c']), /overlaps another/)
})

test('headers, or the whole patch, may be indented, and a quoted header stays context', () => {
  const pathsOf = (operations) => operations.map(({ path }) => path)
  assert.deepEqual(pathsOf(parse('  *** Update File: a', '-x', '  *** Delete File: b')), ['a', 'b'])
  assert.deepEqual(pathsOf(parse('*** Update File: a', '-x', '  *** Update File: b', '@@', '-y')), ['a', 'b'])
  assert.deepEqual(pathsOf(parse('*** Update File: a', '-x', ' *** Delete File: b')), ['a'])
  const [added] = parsePatch('  *** Begin Patch\n  *** Add File: a\n  +x\n  *** End Patch\n')
  assert.equal(added.content, 'x\n')
})

const range = (count, item) => Array.from({ length: count }, (_, i) => item(i))

test('a hunk of repeated lines fits just where those lines are', async () => {
  const lines = (maxLength) => fc.array(fc.constantFrom('a', 'a', 'b'), { minLength: 1, maxLength })
  const property = fc.asyncProperty(lines(12), lines(5), async (file, old) => {
    const starts = [...file.keys()].filter((start) => old.every((line, i) => file[start + i] === line))
    const result = await update(`${file.join('\n')}\n`, [...old.map((line) => `-${line}`), '+x'])
    if (starts.length === 1) assert.equal(result, `${file.toSpliced(starts[0], old.length, 'x').join('\n')}\n`)
    else assert.ok(result.includes(starts.length > 1 ? `fits ${starts.length} places` : 'does not match'), result)
  })
  await fc.assert(property, { seed: 1, numRuns: 2000 })
})

test('a long hunk that fits everywhere in a long file is refused with the count', async () => {
  const hunk = range(20_000, () => '-0,0')
  assert.match(await update('0,0\n'.repeat(400_000), hunk), /fits 380001 places/)
})

test('thousands of anchors that end inside a Chinese word each find their section', async () => {
  const page = (word) => range(8000, (i) => `## 第${i}节的说明\n${'内容\n'.repeat(10)}${word}\n`).join('')
  const hunks = range(8000, (i) => `@@ 第${i}节\n-旧\n+新`)
  assert.ok((await update(page('旧'), hunks, 'a.md')) === page('新'))
})

test('thousands of anchors can be in one block', async () => {
  const object = (value) => `{\n${range(20_000, (i) => `  "a${i}": 0,\n  "b${i}": ${value},\n`).join('')}}\n`
  const hunks = range(20_000, (i) => `@@ "a${i}": 0,\n-  "b${i}": 0,\n+  "b${i}": 1,`)
  assert.ok((await update(object(0), hunks)) === object(1))
})

test('thousands of hunks in reverse order each find their class, though all name one method', async () => {
  const classes = (value) => range(10_000, (i) => `class C${i}:\n  def run():\n    return ${value}\n`).join('')
  const hunks = range(10_000, (i) => `@@ class C${i}:\n@@ def run():\n-    return 0\n+    return 1`)
  assert.ok((await update(classes(0), hunks.reverse())) === classes(1))
})
