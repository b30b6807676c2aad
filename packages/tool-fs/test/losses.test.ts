import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { test } from 'node:test'
import { loadEncoder } from '@tackle/text'
import fc from 'fast-check'
import { occurrences } from '../src/occurrences.ts'
import { gbk, openTools } from './tools.ts'

const rows = (count) => Array.from({ length: count }, (_, i) => `row ${i + 1}\n`).join('')

async function open(t, files) {
  const tools = await openTools(t, files)
  return {
    ...tools,
    text: (path = 'a') => String(tools.folder.read(path)),
    read: (args = {}) => tools.say('read_file', { path: 'a', ...args }),
    write: (content, args = {}) => tools.say('write_file', { path: 'a', content, overwrite: true, ...args }),
    edit: (old_string, new_string, args = {}) => tools.say('edit_file', { path: 'a', old_string, new_string, ...args }),
  }
}

test('a slip is refused with its reason, and force insists', async (t) => {
  const { text, write, edit } = await open(t, { a: rows(10) })
  const cut = 'row 1\n# ... rest of the file ...\n'
  assert.match(await write(cut), /stands in for text.*force=true/)
  assert.match(await edit('row 2\nrow 3', '2\trow two\n3\trow 3'), /line numbers/)
  assert.equal(text(), rows(10))
  assert.match(await write(cut, { force: true }), /Lines: 10 before, 2 now/)
  assert.equal(text(), cut)
})

test('a file that was read in part is overwritten only once the rest is read, in any order', async (t) => {
  const { read, write, edit } = await open(t, { a: rows(30) })
  await edit('row 1\n', 'first\n')
  await read({ offset: 21 })
  await read({ limit: 10 })
  assert.match(await write('new\n'), /only a part of it was read.*lines 11-20/)
  await edit('first', 'one')
  assert.match(await write('new\n'), /lines 11-20/)
  await read({ offset: 11, limit: 10 })
  await read({ limit: 1 })
  assert.match(await write('new\n'), /^Overwrote/)
})

test('odd text in a new file is written with a warning', async (t) => {
  const { write } = await open(t, {})
  assert.match(await write('one\\ntwo\\n'), /^Created.*\n\[Warning: .*line breaks/)
})

test('Japanese goes into a Shift_JIS file as Shift_JIS, whatever encoding the edit gives', async (t) => {
  const sjis = await loadEncoder('shift_jis')
  const file = (label) => sjis(`// 設定ファイルを読み込めませんでした。\nlabel = "${label}"\n`)
  const { folder, edit } = await open(t, { a: file('todo') })
  assert.match(await edit('todo', '注文', { encoding: 'gbk' }), /is shift_jis, not gbk/)
  await edit('todo', '注文')
  assert.deepEqual(folder.read('a'), file('注文'))
})

test('while the encoding is in doubt, the read says so and only ASCII is written', async (t) => {
  const latin2 = await loadEncoder('iso-8859-2')
  const polish =
    'Nie można otworzyć pliku, ponieważ jest używany. Spróbuj później, gdy się zakończy pobieranie części.\n'
  const { folder, read, edit } = await open(t, { a: latin2(`${polish}todo\n`) })
  assert.match(await read(), /is a guess.*iso-8859-2/)
  assert.match(await edit('todo', 'done'), /^Replaced/)
  assert.match(await edit('done', 'mój'), /may be iso-8859-1 or iso-8859-2/)
  await read({ encoding: 'iso-8859-2' })
  await edit('done', 'już')
  assert.deepEqual(folder.read('a'), latin2(`${polish}już\n`))
})

test('look-alikes around a change are matched and kept, and those inside it are named', async (t) => {
  const { text, edit } = await open(t, { a: 'top\nIt’s 10\u00a0euros a month.\ncafe\u0301 au lait\n' })
  assert.match(await edit("It's 10 euros a month", "It's 10 euros a year"), /^Replaced 1/)
  assert.match(await edit('10 euros', '9 pounds'), /line 2 .*no-break space \(U\+00A0\).*"10\\u00A0euros"/)
  assert.match(await edit('café au', 'thé au'), /line 3 .*decomposed accent.*cafe\\u0301/)
  assert.equal(text(), 'top\nIt’s 10\u00a0euros a year.\ncafe\u0301 au lait\n')
})

test('a name that only looks the same is named, and gets no twin', async (t) => {
  const { folder, read, write } = await open(t, { '9\u202fAM.txt': 'x', 'menu\u0301/a': 'x' })
  assert.match(await read({ path: '9 AM.txt' }), /no-break space.*"9\\u202FAM.txt"/)
  assert.match(await write('x', { path: 'menú/b' }), /not created.*"menu\\u0301\/b"/)
  assert.equal(readdirSync(folder.cwd).length, 2)
})

test('a name that is not UTF-8 is given as the cause by every tool', {
  skip: process.platform !== 'linux',
}, async (t) => {
  const { folder, say, read, write } = await open(t, {})
  const legacy = Buffer.concat([Buffer.from(`${folder.cwd}/`), gbk('配置')])
  mkdirSync(legacy)
  writeFileSync(Buffer.concat([legacy, Buffer.from('/a.txt')]), 'x')
  const [listed] = readdirSync(folder.cwd)
  for (const said of [
    await say('list_files', {}),
    await say('glob_files', { pattern: '**/*.txt' }),
    await read({ path: '配置/a.txt' }),
    await write('x', { path: `${listed}/b.txt` }),
  ]) {
    assert.match(said, /not (valid )?UTF-8.*rename/i)
  }
})

test('a path in an invented folder points to the file of that name', async (t) => {
  const { read, edit } = await open(t, { 'src/app.py': 'x' })
  assert.match(await read({ path: '/home/nobody/project/app.py' }), /Did you mean "src\/app.py"/)
  assert.match(await edit('x', 'y', { path: 'app.py' }), /Did you mean "src\/app.py"/)
})

test('a new batch file gets CRLF, and a new PowerShell script with Chinese a BOM', async (t) => {
  const { text, write } = await open(t, {})
  for (const [path, content, written] of [
    ['a.bat', 'echo 1\necho 2\n', 'echo 1\r\necho 2\r\n'],
    ['a.ps1', 'echo 你好\n', '\ufeffecho 你好\n'],
    ['b.ps1', 'echo hi\n', 'echo hi\n'],
  ]) {
    await write(content, { path })
    assert.equal(text(path), written)
  }
})

test('no change makes a file that is too large to undo', async (t) => {
  const { folder, text, write, edit } = await open(t, { a: 'K'.repeat(1000) })
  assert.match(await edit('K', 'y'.repeat(55_000), { replace_all: true }), /over the limit of 50 MB/)
  assert.match(await write('y'.repeat(51 * 2 ** 20), { path: 'b' }), /over the limit of 50 MB/)
  assert.deepEqual([text(), existsSync(folder.path('b'))], ['K'.repeat(1000), false])
})

test('a glob that would take for ever is stopped, and ordinary names still match it', async (t) => {
  const { folder, say } = await open(t, { aaaaaaaaaaaab: '' })
  const pattern = `${'*a'.repeat(12)}*b`
  assert.equal(await say('glob_files', { pattern }), 'aaaaaaaaaaaab')
  folder.write({ ['a'.repeat(200)]: '' })
  assert.match(await say('glob_files', { pattern }), /too many wildcards/)
  assert.match(await say('glob_files', { pattern: '{a,b}'.repeat(30) }), /braces make over/)
})

test('a long text is found where indexOf finds it', () => {
  const texts = (maxLength) =>
    fc.string({ unit: fc.constantFrom('a'.repeat(130), 'ab'.repeat(65)), minLength: 2, maxLength })
  const property = fc.property(texts(12), texts(3), fc.boolean(), (text, sought, mayOverlap) => {
    const expected = [...text.matchAll(new RegExp(mayOverlap ? `(?=${sought})` : sought, 'g'))].map(
      ({ index }) => index,
    )
    assert.deepEqual([...occurrences(text, sought, mayOverlap)], expected)
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})
