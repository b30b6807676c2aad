import assert from 'node:assert/strict'
import { test } from 'node:test'
import { gbk, openTools } from './tools.ts'

const edit = (old_string, new_string, more = {}) => ({ path: 'a', old_string, new_string, ...more })

test('a new file gets its folders and exactly its content', async (t) => {
  const { say, folder } = await openTools(t)
  const content = '\ufeff\t$& 🐎\r\nno end\n\r'
  assert.match(await say('write_file', { path: '新 目录/a', content }), /^Created 新 目录\/a/)
  assert.deepEqual(folder.read('新 目录/a'), Buffer.from(content))
  assert.match(await say('write_file', { path: 'b/', content }), /names a folder/)
  assert.match(await say('write_file', { path: '新 目录/a/b', content }), /a file is in the way/)
})

test('an existing file needs overwrite, and keeps its encoding, BOM and line ends', async (t) => {
  const wide = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
  const { say, folder } = await openTools(t, { a: gbk('吕布\r\n'), b: wide('吕布\n') })
  assert.match(await say('write_file', { path: 'a', content: '' }), /already exists/)
  assert.match(await say('write_file', { path: 'a', content: '关\n羽\n', overwrite: true }), /Overwrote a \(gbk\)/)
  await say('write_file', { path: 'b', content: '\ufeff关\r\n羽\n', overwrite: true })
  assert.deepEqual([folder.read('a'), folder.read('b')], [gbk('关\r\n羽\r\n'), wide('关\n羽\n')])
})

test('append adds whole lines in the encoding and line ends of the file, which it creates if need be', async (t) => {
  const { say, folder } = await openTools(t, { a: gbk('人中吕布\r\n'), open: 'one', empty: '' })
  const append = (path, content, more = {}) => say('write_file', { path, content, append: true, ...more })
  assert.equal(await append('a', '关羽\n张飞'), 'Added to the end of a (gbk).')
  for (const path of ['open', 'empty', 'new']) await append(path, 'two\n')
  assert.match(await append('a', '', { overwrite: true }), /not both/)
  assert.deepEqual(folder.read('a'), gbk('人中吕布\r\n关羽\r\n张飞\r\n'))
  assert.deepEqual(
    ['open', 'empty', 'new'].map((path) => String(folder.read(path))),
    ['one\ntwo\n', 'two\n', 'two\n'],
  )
})

test('an encoding chooses that of a new or empty file, and never converts another', async (t) => {
  const files = { gbk: gbk('吕布\r\n'), latin: Buffer.from('café\n', 'latin1'), ascii: Buffer.from('abc\n') }
  const { say, folder } = await openTools(t, { ...files, empty: '' })
  const overwrite = (path, encoding) => say('write_file', { path, content: '吕', overwrite: true, encoding })
  for (const path of ['new', 'empty']) {
    await overwrite(path, 'utf-16le')
    assert.deepEqual(folder.read(path), Buffer.from('\ufeff吕', 'utf16le'))
  }
  for (const [path, encoding] of Object.entries({ gbk: 'utf-8', latin: 'utf-8', ascii: 'utf-16le' })) {
    assert.match(await overwrite(path, encoding), new RegExp(`not ${encoding}. Leave the encoding out`))
    assert.deepEqual(folder.read(path), files[path])
  }
})

test('an overwrite spares a change made since even one page was read', async (t) => {
  const { say, folder } = await openTools(t, { a: 'one\ntwo\n' })
  await say('read_file', { path: 'a', limit: 1 })
  folder.write({ a: 'one\nTWO\n' })
  assert.match(await say('write_file', { path: 'a', content: '', overwrite: true }), /has changed since/)
  assert.equal(String(folder.read('a')), 'one\nTWO\n')
})

test('an edit is literal, reports its count and encoding, and carries a diff', async (t) => {
  const { agent, folder } = await openTools(t, { a: gbk('吕布 PID\r\nkill PID\r\n') })
  const { content, view } = await agent.call('edit_file', edit('PID', '$$ $&', { replace_all: true }))
  assert.match(content[0].text, /^Replaced 2 matches in a \(gbk\)\.\n@@/)
  assert.match(view.diff, /^\+吕布 \$\$ \$&$/m)
  assert.deepEqual(folder.read('a'), gbk('吕布 $$ $&\r\nkill $$ $&\r\n'))
})

test('LF and CRLF text both match either kind of file', async (t) => {
  const { say, folder } = await openTools(t)
  for (const [inFile, inCall] of [
    ['\r\n', '\n'],
    ['\r\n', '\r\n'],
    ['\n', '\r\n'],
  ]) {
    folder.write({ a: ['one', 'two', ''].join(inFile) })
    await say('edit_file', edit(['one', 'two'].join(inCall), ['one', 'new', 'two'].join(inCall)))
    assert.equal(String(folder.read('a')), ['one', 'new', 'two', ''].join(inFile))
  }
})

test('a match never straddles or enters a GBK character', async (t) => {
  // The second byte of 誠 is a backslash, and the middle bytes of 人中 spell 酥.
  const { say, folder } = await openTools(t, { a: gbk('人中吕布 誠 \\') })
  assert.match(await say('edit_file', edit('酥', 'x')), /not found/)
  assert.match(await say('edit_file', edit('\\', '/')), /Replaced 1 match/)
  assert.deepEqual(folder.read('a'), gbk('人中吕布 誠 /'))
})

test('an unclear edit changes nothing and says how to mend the call', async (t) => {
  const text = 'x = 1\n\tlet total = 2\nx = 1\naaa\n'
  const { say, folder } = await openTools(t, { a: text })
  assert.match(await say('edit_file', edit('x = 1', 'y')), /occurs 2 times in a \(lines 1, 3\).*replace_all/)
  assert.match(await say('edit_file', edit('aa', 'b')), /occurs 2 times/)
  assert.match(await say('edit_file', edit('  let total = 2', 'y')), /not found.*\n.*\n2\t\tlet total = 2/)
  assert.match(await say('edit_file', edit('', 'y')), /invalid_arguments.*must not be empty/)
  assert.match(await say('edit_file', edit('aaa', 'aaa')), /unchanged/)
  assert.equal(String(folder.read('a')), text)
})

test('the user is shown the exact diff before approving a write', async (t) => {
  const views = []
  const answer = ({ view }) => ({ choice: views.push(view) > 1 ? 'no' : 'once' })
  const { agent } = await openTools(t, { '../a': 'old\n' }, { answer })
  const { view } = await agent.call('edit_file', edit('old', 'new', { path: '../a' }))
  await agent.call('write_file', { path: '../a', content: 'newer\n', overwrite: true })
  assert.deepEqual(views[0], view)
  assert.match(views[1].diff, /-new\n\+newer\n$/)
})

test('a carriage return alone does not match a line end, so lines are never joined', async (t) => {
  const { say, folder } = await openTools(t, { a: 'one\r\ntwo\r\n' })
  for (const args of [edit('\r', '', { replace_all: true }), edit('one\r', '1\r')]) {
    assert.match(await say('edit_file', args), /not found.*Write each line end as LF/)
  }
  assert.equal(String(folder.read('a')), 'one\r\ntwo\r\n')
})

test('a long old_string that almost matches is refused, whatever its line ends and escapes', async (t) => {
  const rows = (count) => '0,0,0\n'.repeat(count)
  const { say } = await openTools(t, { a: rows(300_000) })
  assert.match(await say('edit_file', edit(`${rows(15_000)}1\r\n${rows(15_000)}`, 'x')), /not found/)
  const escaped = 'row\\n'.repeat(100_000)
  assert.match(await say('edit_file', edit(escaped, 'x')), /send a real one/)
  assert.match(await say('edit_file', edit(`${escaped}\nend`, 'x')), /exactly\. Nothing in the file is like it/)
})
