import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { appendFileSync, symlinkSync } from 'node:fs'
import { test } from 'node:test'
import { callTool } from '@tackle/testkit'
import { gbk, openTools } from './tools.ts'

const rows = (count) => Array.from({ length: count }, (_, i) => `row ${i + 1}\n`).join('')

test('lines are numbered from a 1-based offset, and a page says how to go on', async (t) => {
  const { say } = await openTools(t, { a: rows(2500), empty: '' })
  const read = (args) => say('read_file', { path: 'a', ...args })
  assert.equal(await read({ offset: 2, limit: 2 }), '2\trow 2\n3\trow 3\n[Lines 2-3 of 2500. Go on with offset=4.]')
  assert.match(await read({}), /\n2000\trow 2000\n\[Lines 1-2000 of 2500/)
  assert.equal(await read({ offset: 2500 }), '2500\trow 2500')
  assert.match(await read({ offset: 2501 }), /past the end: the last line is 2500/)
  assert.match(await read({ column: 50, limit: 1 }), /Line 1 ends before column 50/)
  assert.equal(await read({ path: 'empty' }), '[The file is empty.]')
})

test('every kind of line end gives the same lines, and any encoding but UTF-8 is named', async (t) => {
  const files = {
    crlf: ['\ufeff上\r\n\r\nਅ一', ''],
    cr: ['上\r\rਅ一\r', ''],
    le: [Buffer.from('\ufeff上\r\n\nਅ一\n', 'utf16le'), '\n[Encoding: utf-16le.]'],
    be: [Buffer.from('\ufeff上\n\nਅ一', 'utf16le').swap16(), '\n[Encoding: utf-16be.]'],
  }
  const { say, folder } = await openTools(t)
  for (const [path, [content, note]] of Object.entries(files)) {
    folder.write({ [path]: content })
    assert.equal(await say('read_file', { path }), `1\t上\n2\t\n3\tਅ一${note}`, path)
  }
})

test('short GBK that is valid UTF-8 comes with a hint, and real UTF-8 without', async (t) => {
  const { say } = await openTools(t, { a: gbk('// 状态\n'), b: 'café Größe\n' })
  assert.match(await say('read_file', { path: 'a' }), /encoding=gbk/)
  assert.equal(await say('read_file', { path: 'a', encoding: 'gbk' }), '1\t// 状态\n[Encoding: gbk.]')
  assert.equal(await say('read_file', { path: 'b' }), '1\tcafé Größe')
})

test('following the notes gives every character once, and no page is cut by the host', async (t) => {
  const text = `${rows(300)}${'吕🐎x'.repeat(40_000)}\n${'wide '.repeat(100).concat('\n').repeat(500)}end`
  const { agent } = await openTools(t, { a: text })
  let seen = ''
  for (let next = {}; next; ) {
    const { value, text: shown } = await callTool(agent, 'read_file', { path: 'a', ...next })
    assert.doesNotMatch(shown, /cut here: \d+ bytes/)
    next = value.next
    seen += value.text + (next && !next.column ? '\n' : '')
  }
  assert.equal(seen, text)
})

test('a file too large to load is paged, and GBK far into it is still detected', async (t) => {
  const { say, folder } = await openTools(t)
  const megabyte = `${'x'.repeat(1023)}\n`.repeat(1024)
  for (let i = 0; i < 51; i++) appendFileSync(folder.path('log'), megabyte)
  appendFileSync(folder.path('log'), gbk('连接失败\nlast\n'))
  const page = await say('read_file', { path: 'log', offset: 51 * 1024 + 1, limit: 1 })
  assert.equal(page, '52225\t连接失败\n[Encoding: gbk.]\n[Lines 52225-52225. Go on with offset=52226.]')
  assert.match(await say('edit_file', { path: 'log', old_string: 'last', new_string: '' }), /too large.*50 MB/)
})

test('an image goes to the model as an image, whatever its name', async (t) => {
  const png = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')
  const { agent, say } = await openTools(t, { shot: png, 'big.png': Buffer.concat([png], 4e6), 'text.png': 'no' })
  const { content } = await agent.call('read_file', { path: 'shot' })
  assert.deepEqual(content[1], { type: 'image', mimeType: 'image/png', data: png.toString('base64') })
  assert.match(await say('read_file', { path: 'big.png' }), /scaled-down copy/)
  assert.equal(await say('read_file', { path: 'text.png' }), '1\tno')
})

test('binaries, folders, FIFOs, devices and missing files each get a clear message', async (t) => {
  const { say, folder } = await openTools(t, { binary: Buffer.of(1, 0, 2), 'src/报告2026.md': '' })
  execFileSync('mkfifo', [folder.path('pipe')])
  const cases = {
    binary: /binary file/,
    src: /is a folder/,
    pipe: /FIFO/,
    '/dev/null': /a device/,
    'src/报告 2026.md': /报告2026/,
  }
  for (const [path, message] of Object.entries(cases)) {
    assert.match(await say('read_file', { path }), message)
    assert.match(await say('edit_file', { path, old_string: 'a', new_string: 'b' }), message)
  }
})

test('a listing is sorted, with types and sizes, and follows no link', async (t) => {
  const { say, folder } = await openTools(t, { 'b/c/deep': '', 'b.txt': 'x'.repeat(2048), '.git/HEAD': '', 'a\nb': '' })
  symlinkSync('b', folder.path('link'))
  assert.equal(await say('list_files', {}), '.git/\n"a\\nb"\t0 B\nb/\nb.txt\t2 KB\nlink -> b')
  assert.match(
    await say('list_files', { depth: 9 }),
    /^\.git\/\n".*\nb\/\nb\/c\/\nb\/c\/deep\t0 B\nb.txt.*\nlink -> b$/,
  )
  assert.equal(await say('list_files', { path: 'b.txt' }), 'b.txt\t2 KB')
})

test('a long listing is cut at its deepest level, and says so', async (t) => {
  const many = Object.fromEntries(Array.from({ length: 1100 }, (_, i) => [`a/${i}`, '']))
  const { say } = await openTools(t, { ...many, z: '' })
  assert.match(await say('list_files', { depth: 2 }), /\nz\t0 B\n\[Cut at 1000 entries/)
})

test('the tools come in a fixed order, and their schemas stay small', async (t) => {
  const schemas = (await openTools(t)).agent.wireSchemas()
  assert.deepEqual(
    schemas.map(({ name }) => name),
    ['read_file', 'write_file', 'edit_file', 'list_files', 'glob_files'],
  )
  assert.ok(Buffer.byteLength(JSON.stringify(schemas.slice(0, 4))) <= 2200)
})
