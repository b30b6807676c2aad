import assert from 'node:assert/strict'
import { test } from 'node:test'
import { encoded, openWorkspace, replace, write } from './open.ts'

test('an override is remembered for that file, also after a resume', async (t) => {
  const files = { a: await encoded('状态\n'), b: await encoded('状态\n') }
  const { workspace, session, agent, folder } = await openWorkspace(t, { files })
  assert.equal((await workspace.readText('a', session, { encoding: 'GB2312' })).text, '状态\n')
  assert.equal((await workspace.readText('b', session)).encoding, 'utf-8')
  await agent.close()
  const resumed = await openWorkspace(t, { folder, continue: true })
  assert.equal(resumed.workspace.searchRules(resumed.session).overrides.get(folder.path('a')), 'gbk')
  await resumed.change(replace('a', '状态', '吕布'))
  assert.deepEqual(folder.read('a'), await encoded('吕布\n'))
})

test('an override lapses when the file is converted to UTF-8', async (t) => {
  const { workspace, session, folder } = await openWorkspace(t, { files: { a: await encoded('状态') } })
  await workspace.readText('a', session, { encoding: 'gbk' })
  folder.write({ a: '状态' })
  assert.deepEqual(await workspace.readText('a', session), { path: 'a', text: '状态', encoding: 'utf-8' })
})

test('an encoding that the file contradicts is neither written with nor remembered', async (t) => {
  const files = { gbk: await encoded('人中吕布 x'), utf8: '人中吕布 x', bom: '\ufeff x' }
  const { workspace, session, folder, change } = await openWorkspace(t, { files })
  for (const [path, encoding] of [
    ['gbk', 'utf-8'],
    ['utf8', 'gbk'],
    ['bom', 'gbk'],
  ]) {
    await assert.rejects(change({ ...replace(path, 'x', '马'), encoding }), new RegExp(`not ${encoding}`))
    assert.deepEqual(folder.read(path), Buffer.from(files[path]))
  }
  assert.match((await workspace.readText('gbk', session, { encoding: 'utf-8' })).text, /\ufffd/)
  assert.equal((await workspace.readText('gbk', session)).text, '人中吕布 x')
})

test('a GBK file stays GBK through an edit that leaves it all ASCII', async (t) => {
  const { folder, change } = await openWorkspace(t, { files: { a: await encoded('# 吕布') } })
  await change(replace('a', '吕布', 'x'))
  await change(replace('a', 'x', '关羽'))
  assert.deepEqual(folder.read('a'), await encoded('# 关羽'))
})

test('config gives the format of new and all-ASCII files by glob, and leaves other files as they are', async (t) => {
  const config = {
    files: [
      { glob: 'src/**', encoding: 'gbk', lineEnd: 'crlf' },
      { glob: '*.sh', lineEnd: 'lf' },
    ],
  }
  const files = { 'src/ascii.c': 'x\n', 'src/utf8.c': '吕布 x\n', 'src/short.c': await encoded('状态 x\n') }
  const { folder, change } = await openWorkspace(t, { config, files })
  await change(['src/new.c', 'src/run.sh', 'other.c'].map((path) => write(path, '马\n')))
  await change(Object.keys(files).map((path) => replace(path, 'x', '马')))
  const expected = {
    'src/new.c': await encoded('马\r\n'),
    'src/run.sh': await encoded('马\n'),
    'other.c': Buffer.from('马\n'),
    'src/ascii.c': await encoded('马\n'),
    'src/utf8.c': Buffer.from('吕布 马\n'),
    'src/short.c': await encoded('状态 马\n'),
  }
  for (const [path, bytes] of Object.entries(expected)) assert.deepEqual(folder.read(path), bytes, path)
})

test('config sets the fallback list', async (t) => {
  const files = { a: await encoded('許功蓋', 'big5') }
  const { workspace, session } = await openWorkspace(t, { files, config: { fallbackEncodings: ['Big5'] } })
  assert.deepEqual(await workspace.readText('a', session), { path: 'a', text: '許功蓋', encoding: 'big5' })
})

test('an unknown encoding in the config stops the start at its line', async (t) => {
  await assert.rejects(
    openWorkspace(t, { config: { fallbackEncodings: ['gkb'] } }),
    /preset.yml:1: .*"gkb" is not supported/,
  )
})

test('UTF-16 without a BOM can be read and edited once its encoding is given', async (t) => {
  const { workspace, session, folder, change } = await openWorkspace(t, { files: { a: Buffer.from('ab', 'utf16le') } })
  await assert.rejects(workspace.readText('a', session), /binary file.*UTF-16/)
  await workspace.readText('a', session, { encoding: 'utf-16le' })
  await change(replace('a', 'b', '吕'))
  assert.deepEqual(folder.read('a'), Buffer.from('a吕', 'utf16le'))
})

test('UTF-8 given from habit overrides neither the config nor an earlier override, nor outlives a conversion', async (t) => {
  const config = { files: [{ glob: '*.c', encoding: 'gbk' }] }
  const files = { 'ascii.c': 'x', short: await encoded('状态 x'), converted: 'x' }
  const { workspace, session, folder, change } = await openWorkspace(t, { config, files })
  await workspace.readText('short', session, { encoding: 'gbk' })
  for (const path of ['ascii.c', 'converted']) await workspace.readText(path, session, { encoding: 'utf-8' })
  folder.write({ converted: await encoded('人中吕布 x') })
  for (const [path, text] of Object.entries({ 'ascii.c': '马', short: '状态 马', converted: '人中吕布 马' })) {
    await assert.rejects(change({ ...replace(path, 'x', '马'), encoding: 'utf-8' }), /is gbk, not utf-8/)
    await change(replace(path, 'x', '马'))
    assert.deepEqual(folder.read(path), await encoded(text))
  }
})

test('Chinese is not written as UTF-8 into a file that looks like GBK, until the encoding is given', async (t) => {
  const western = ['© 2024 x', 'Größe x', 'café x', 'é x', '20°C x', '± x', 'Привет x', 'a · b x', 'α x']
  const files = { ...western, a: await encoded('状态 x y'), b: await encoded('状态 x') }
  const { folder, change } = await openWorkspace(t, { files })
  await assert.rejects(change(replace('a', 'x', '马')), /looks like gbk/)
  await change(replace('a', 'y', 'z'))
  await change({ ...replace('a', 'x', '马'), encoding: 'gbk' })
  assert.deepEqual(folder.read('a'), await encoded('状态 马 z'))
  assert.equal((await change({ ...replace('b', 'x', '马'), encoding: 'utf-8' })).encoding, 'utf-8')
  for (const [i, text] of western.entries()) {
    await change(replace(`${i}`, 'x', '马'))
    assert.equal(String(folder.read(`${i}`)), text.replace('x', '马'))
  }
})
