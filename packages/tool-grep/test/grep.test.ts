import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { symlinkSync, writeFileSync } from 'node:fs'
import { describe, test } from 'node:test'
import { callTool, tempWorkspace } from '@tackle/testkit'
import { big5, ENGINES, gbk, openGrep, utf16be, utf16le } from './fixtures.ts'

const FILES = { output_mode: 'files' }
const rows = (count, text = 'row') => Array.from({ length: count }, (_, i) => `${text} ${i + 1}\n`).join('')
const lines = (...all) => all.join('\n')

for (const engine of ENGINES) {
  describe(engine, () => {
    test('one call finds a word in UTF-8, GBK and UTF-16, and names the encodings', async (t) => {
      const { grep } = await openGrep(t, engine, {
        a: '吕布字奉先\n',
        b: gbk('人中吕布，马中赤兔\r\n'),
        c: utf16le('三英战吕布'),
        d: utf16be('吕布\r\n'),
        e: gbk('关羽字云长\n'),
      })
      const hits = ['a:1:吕布字奉先', 'b:1:人中吕布，马中赤兔', 'c:1:三英战吕布', 'd:1:吕布']
      assert.equal(await grep('吕布'), lines(...hits, '[In gbk: b.]', '[In utf-16le: c.]', '[In utf-16be: d.]'))
      assert.match(await grep(String.raw`^\w{4}，.+兔$`), /^b:1:/)
    })

    test('nothing matches across the boundary of a GBK character', async (t) => {
      const straddling = Buffer.concat([gbk('中文注释'), Buffer.of(0xb0), gbk('吕布'), Buffer.of(0xa1), gbk('癮淺\n')])
      const { grep } = await openGrep(t, engine, { straddling })
      assert.match(await grep(String.raw`吕布|a|\\`), /^No matches/)
    })

    test('configured encodings and a remembered override apply', async (t) => {
      const workspace = tempWorkspace(t, {
        'preset.yml': 'plugins: [{ id: workspace, config: { fallbackEncodings: [big5] } }]',
      })
      const files = { big: big5('人中呂布，馬中赤兔\n'), short: gbk('状态\n'), wide: Buffer.from('状态\n', 'utf16le') }
      const { agent, grep } = await openGrep(t, engine, files, {
        workspace,
        preset: workspace.path('preset.yml'),
        plugins: [{ id: 'tool-fs', plugin: await import('@tackle/tool-fs') }],
      })
      assert.match(await grep('呂布'), /^big:1:人中呂布/)
      assert.match(await grep('状态'), /^No matches/)
      await callTool(agent, 'read_file', { path: 'short', encoding: 'gbk' })
      await callTool(agent, 'read_file', { path: 'wide', encoding: 'utf-16le' })
      assert.match(await grep('状态'), /^short:1:状态\nwide:1:状态\n/)
    })

    test('CRLF is a line end, unless the pattern asks for the CR', async (t) => {
      const { grep } = await openGrep(t, engine, { dos: 'one\r\ntwo\r\n', unix: 'one\ntwo\n' })
      assert.equal(await grep('one$', FILES), 'dos\nunix')
      assert.equal(await grep('one\ntwo', { ...FILES, multiline: true, literal: true }), 'dos\nunix')
      assert.equal(await grep(String.raw`e\r$`), 'dos:1:one')
    })

    test('a multiline match shows each of its lines, and ends with its file', async (t) => {
      const { grep } = await openGrep(t, engine, { a: 'x\nbegin\n\nend\ny\n', b: 'end begin\n', c: 'end\n' })
      assert.equal(await grep('begin.*?end', { multiline: true }), lines('a:2:begin', 'a:3:', 'a:4:end'))
    })

    test('context is merged, and groups are divided', async (t) => {
      const { grep } = await openGrep(t, engine, { a: rows(9) })
      const merged = ['a:1:row 1', 'a-2-row 2', 'a:3:row 3', 'a-4-row 4', '--', 'a-8-row 8', 'a:9:row 9']
      assert.equal(await grep('[139]', { context: 1 }), lines(...merged))
      assert.equal(await grep('5', { context: 2, after: 0 }), lines('a-3-row 3', 'a-4-row 4', 'a:5:row 5'))
    })

    test('files and counts page too, and a count gives the whole total', async (t) => {
      const { grep } = await openGrep(t, engine, { a: rows(2), 'b/c': rows(3), d: rows(1) })
      assert.match(await grep('row', { ...FILES, head_limit: 2 }), /^a\nb\/c\n\[More.*offset=2/)
      const counted = await grep('row', { output_mode: 'count', offset: 1, head_limit: 1 })
      assert.match(counted, /^b\/c:3\n\[In all: 6 matching lines in 3 files\.\]\n\[More.*offset=2/)
      assert.match(await grep('row', { offset: 6 }), /^Nothing at offset 6/)
    })

    test('pages stop short of the cap, and together hold every match once', async (t) => {
      const text = '很长的一行'.repeat(12)
      const { agent } = await openGrep(t, engine, { a: rows(700, text), b: rows(700, text) })
      const seen = []
      for (let offset = 0; offset !== undefined; ) {
        const { value, text } = await callTool(agent, 'grep', { pattern: '一行', head_limit: 0, offset })
        assert.doesNotMatch(text, /cut here/)
        seen.push(...value.files.flatMap(({ path, lines }) => lines.map(({ line }) => `${path} ${line}\n`)))
        offset = value.nextOffset
      }
      assert.equal(seen.join(''), rows(700, 'a') + rows(700, 'b'))
    })

    test('a long line is cut to a window round the match', async (t) => {
      const { grep } = await openGrep(t, engine, { a: `${'😀'.repeat(600_000)}xneedle${'字'.repeat(9000)}\nneedle\n` })
      assert.match(
        await grep('needle'),
        /^a:1:…😀{50}xneedle字+… \[cut: columns 1199901-1200300 of 1209007\]\na:2:needle$/u,
      )
    })

    test('a large file keeps its line numbers, context and late encoding from piece to piece', async (t) => {
      const filler = `${'x'.repeat(1023)}\n`.repeat(1024)
      const { grep } = await openGrep(t, engine, {
        a: gbk(`${filler}人中吕布\n${filler}`),
        b: utf16le(`${filler}吕布\n`),
      })
      const found = await grep('吕布', { context: 1 })
      assert.deepEqual(found.match(/^\w[-:]\d+[-:]/gm), ['a-1024-', 'a:1025:', 'a-1026-', 'b-1024-', 'b:1025:'])
    })

    test('glob and type filter files, and bring back nothing that is ignored', async (t) => {
      const names = ['app/[id]/a.tsx', 'made.ts', 'src/a.py', 'src/a.ts', 'test/a.ts']
      const files = Object.fromEntries(names.map((name) => [name, 'needle']))
      const { agent, grep } = await openGrep(t, engine, { ...files, '.gitignore': 'made.ts' })
      const filesOf = (args) => grep('needle', { ...FILES, ...args })
      assert.equal(await filesOf({ glob: '*.ts' }), 'src/a.ts\ntest/a.ts')
      assert.equal(await filesOf({ glob: '*.ts', include_ignored: true }), 'made.ts\nsrc/a.ts\ntest/a.ts')
      assert.equal(await filesOf({ type: 'ts', glob: '!test' }), 'app/[id]/a.tsx\nsrc/a.ts')
      assert.equal(await filesOf({ glob: 'app/[id]/*' }), 'app/[id]/a.tsx')
      assert.equal(await filesOf({ path: 'src', glob: 'src/*.py' }), 'src/a.py')
      assert.equal(await filesOf({ path: 'made.ts' }), 'made.ts')
      assert.match((await agent.call('grep', { pattern: 'a', type: 'pyhton' })).error.message, /"python"/)
    })

    test('a .gitignore in GBK counts to its end', async (t) => {
      const files = {
        '.gitignore': gbk('*.log\n# 保留这个文件\n!keep.log\n输出目录/\n'),
        'keep.log': 'needle',
        '输出目录/a': 'needle',
      }
      assert.equal(await (await openGrep(t, engine, files)).grep('needle', FILES), 'keep.log')
    })

    test('no match says what was skipped, and naming such a file says why', async (t) => {
      const files = { bin: 'needle\0', late: `needle\n${rows(5000)}\0`, '.git/x': 'needle' }
      const { agent, grep, workspace } = await openGrep(t, engine, files)
      if (process.platform !== 'win32') execFileSync('mkfifo', [workspace.path('pipe')])
      assert.match(await grep('needle'), /^No matches\. Skipped: binary files.*include_ignored/)
      assert.equal(await grep('needle', { path: 'late' }), 'late:1:needle')
      assert.match((await agent.call('grep', { pattern: 'needle', path: 'bin' })).error.message, /binary/)
      assert.equal((await agent.call('grep', { pattern: 'needle', path: 'pipe' })).ok, false)
    })

    test('a file that cannot be opened is named, and the search goes on', {
      skip: process.platform !== 'linux',
    }, async (t) => {
      const { grep, workspace } = await openGrep(t, engine, { z: 'needle' })
      // A name that is not UTF-8 cannot be opened from its decoded form, even by root.
      writeFileSync(Buffer.concat([Buffer.from(`${workspace.cwd}/a`), Buffer.of(0xff)]), 'needle')
      assert.equal(
        await grep('needle'),
        'z:1:needle\n[Not searched, since the name is not UTF-8: a\ufffd. Rename them in the shell.]',
      )
    })

    test('a protected file is left out, and the result is the same whether or not it matches', async (t) => {
      const { grep, workspace } = await openGrep(t, engine, { 'app/.env': 'KEY=secret\n', '.env.example': 'KEY=\n' })
      symlinkSync('app/.env', workspace.path('alias'))
      assert.match(await grep('KEY'), /^\.env\.example:1:KEY=\n\[Protected, so not searched: app\/\.env\./)
      assert.equal(await grep('KEY=s', { glob: '.env' }), await grep('KEY=x', { glob: '.env' }))
      assert.equal(await grep('KEY', { path: 'app/.env' }), 'app/.env:1:KEY=secret')
      workspace.write(Object.fromEntries(Array.from({ length: 101 }, (_, i) => [`a/${i}`, ''])))
      assert.match(await grep('KEY'), /^\.env\.example:1:KEY=\n\[Protected, so not searched: app\/\.env\./)
    })

    test('deep in a large tree a protected file is left out too, which only an empty result mentions', async (t) => {
      const files = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`${i}`, '']))
      const { grep } = await openGrep(t, engine, { ...files, a: 'KEY=\n', 'app/.env': 'KEY=secret\n' })
      assert.equal(await grep('KEY'), 'a:1:KEY=')
      assert.match(await grep('secret'), /^No matches\. Skipped: .*protected files/)
    })

    test('naming a protected file needs a yes', async (t) => {
      const { agent } = await openGrep(t, engine, { '.env': 'KEY=secret\n' }, { answer: undefined })
      assert.equal((await agent.call('grep', { pattern: 'KEY', path: '.env' })).error.code, 'not_approved')
    })

    test('no link, path or glob leads out of a confined root', async (t) => {
      const { agent, grep, workspace } = await openGrep(t, engine, { '../next/a': 'needle' }, { confine: true })
      symlinkSync('../next', workspace.path('door'))
      symlinkSync('../next/a', workspace.path('link'))
      for (const glob of [undefined, '../**', 'door/*']) assert.match(await grep('needle', { glob }), /^No matches/)
      for (const path of ['..', 'door', 'link']) {
        assert.equal((await agent.call('grep', { pattern: 'needle', path })).error.code, 'denied')
      }
    })

    test('a front end gets the matches as a card', async (t) => {
      const { agent } = await openGrep(t, engine, { a: 'x\nneedle\n' })
      const { view } = await agent.call('grep', { pattern: 'needle' })
      assert.deepEqual(view, { kind: 'matches', files: [{ path: 'a', lines: [{ line: 2, text: 'needle' }] }] })
    })
  })
}
