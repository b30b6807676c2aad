import assert from 'node:assert/strict'
import { test } from 'node:test'
import { loadEncoder } from '@tackle/text'
import { ENGINES, openGrep, utf16le } from './fixtures.ts'

for (const engine of ENGINES) {
  test(`${engine}: lines that end with CR alone are numbered as read_file numbers them`, async (t) => {
    const { grep } = await openGrep(t, engine, { a: 'one\rtwo\rthree\r', b: utf16le('one\rtwo\r'), c: 'one\rtwo\n' })
    assert.equal(await grep('^two$'), 'a:2:two\nb:2:two\n[In utf-16le: b.]')
    assert.equal(await grep('two$\\nthree', { multiline: true }), 'a:2:two\na:3:three')
  })

  test(`${engine}: what .git/info/exclude lists is skipped`, async (t) => {
    const { grep } = await openGrep(t, engine, { '.git/info/exclude': 'copy/\n', a: 'needle', 'copy/a': 'needle' })
    assert.equal(await grep('needle'), 'a:1:needle')
  })

  test(`${engine}: an encoding that no config names is searched`, async (t) => {
    const line = '設定ファイルを読み込めませんでした。'
    const { grep } = await openGrep(t, engine, { a: (await loadEncoder('shift_jis'))(line) })
    assert.equal(await grep('設定'), `a:1:${line}\n[In shift_jis: a.]`)
  })
}

test('an empty search for a\\|b says why', async (t) => {
  const { grep } = await openGrep(t, 'auto', { a: 'open' })
  assert.match(await grep('open\\|close'), /literal bar.*a\|b/)
})

test('a pattern that backtracks for ever in JavaScript is left to ripgrep', async (t) => {
  const { grep } = await openGrep(t, 'ripgrep', { a: 'aa\n', b: `${'a'.repeat(60)}!\naaa\n` })
  assert.equal(await grep('^(a+)+$'), 'a:1:aa\nb:2:aaa')
})
