import assert from 'node:assert/strict'
import { readFileSync, statSync } from 'node:fs'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { callTool } from '@tackle/testkit'
import { Excerpt } from '../src/output/excerpt.ts'
import { LineDecoder } from '../src/output/lines.ts'
import { Progress } from '../src/output/progress.ts'
import { openShell } from './shell.ts'

const GBK = Buffer.from('b4edcef3', 'hex')

function decodeInChunks(bytes, size) {
  const decoder = new LineDecoder(['gb18030'])
  let text = ''
  for (let at = 0; at < bytes.length; at += size) text += decoder.push(bytes.subarray(at, at + size))
  return text + decoder.end()
}

test('lines are decoded and cleaned in the same way however the bytes are split', () => {
  const text = '\x1b[31m吕布\x1b[0m\r\n 10%\r 50%\r100%\r\n\x1b]0;title\x07a\x1b[1Gb\x1b[K\r\x1b[K\nend\x07'
  const bytes = Buffer.concat([GBK, Buffer.from(`\r\n${text}`)])
  for (let size = 1; size <= bytes.length; size++) assert.equal(decodeInChunks(bytes, size), '错误\n吕布\n100%\nb\nend')
})

test('UTF-8, GBK and Latin-1 lines are each read rightly, alone or mixed', () => {
  const read = (...lines) => new LineDecoder(['gbk', 'iso-8859-1']).push(Buffer.concat(lines))
  const latin = (text) => Buffer.from(text, 'latin1')
  // These bytes are valid GBK too.
  assert.equal(read(latin('Müller\n')), 'Müller\n')
  const mixed = [GBK, latin('\ncafé olé\n'), Buffer.from('吕布 \ufffd\nplain\n'), GBK, latin('\n')]
  assert.equal(read(...mixed), '错误\ncafé olé\n吕布 \ufffd\nplain\n错误\n')
  assert.equal(read(latin('\xff\xfeh\0i\0\n'), latin('olé\n')), 'ÿþhi\nolé\n')
  assert.equal(read(latin('x'.repeat(5000)), GBK, latin('\n')), `${'x'.repeat(5000)}错误\n`)
})

test('a very long line keeps its characters whole, and a very long progress bar folds', () => {
  assert.equal(decodeInChunks(Buffer.from('吕'.repeat(70_000)), 4097), '吕'.repeat(70_000))
  assert.equal(decodeInChunks(Buffer.alloc(200_000, GBK), 4097), '错误'.repeat(50_000))
  assert.equal(decodeInChunks(Buffer.from(`${'working\r'.repeat(50_000)}done\n`), 4097), 'done\n')
})

test('an excerpt stays within its budget, keeps both ends, and hands over the whole text', () => {
  for (const piece of ['吕布 line\n', '\n', '😀', `${'x'.repeat(700)}\n`]) {
    for (const count of [600, 5000]) {
      let saved = ''
      const excerpt = new Excerpt(2048, (text) => (saved += text))
      const pieces = ['first', ...Array(count).fill(piece), 'last']
      for (const text of pieces) excerpt.add(text)
      const { text, truncated } = excerpt.render({ bytes: 2000, lines: 100 }, () => 'See the file')
      assert.ok(truncated && Buffer.byteLength(text) <= 2000 && text.split('\n').length <= 100)
      assert.match(text, /^first[^\ufffd]*cut here\. See the file[^\ufffd]*last$/)
      assert.equal(saved, pieces.join(''))
    }
  }
})

test('progress shows an unfinished line once, and only the end of a flood', () => {
  const updates = []
  let unfinished = 'wait'
  const progress = new Progress(
    (text) => updates.push(text),
    () => unfinished,
  )
  progress.flush()
  unfinished = ''
  progress.add('waiting\n')
  progress.flush()
  progress.add(`${'y\n'.repeat(1e6)}end\n`)
  progress.flush()
  assert.deepEqual(updates.slice(0, 2), ['wait', 'ing\n'])
  assert.ok(updates[2].length < 10_000 && updates[2].endsWith('end\n'))
})

test('long output is cut once, and read_file pages the rest even when confined', async (t) => {
  const plugins = [{ id: 'tool-fs', plugin: await import('@tackle/tool-fs') }]
  const { run, agent } = await openShell(t, {}, { confine: true, plugins })
  const result = await run('seq 30000')
  const [head, tail] = result.text.split(/^\[… \d+ lines .*\n/m).map((part) => part.trim().split('\n'))
  assert.deepEqual([head[0], tail.at(-1)], ['1', '30000'])
  assert.ok(result.text.includes(`[… ${30_000 - head.length - tail.length} lines`))
  assert.ok(result.text.includes(result.outputFile) && head.length + tail.length < 10_000)
  assert.equal(statSync(result.outputFile).mode & 0o777, 0o600)
  assert.match(
    (await callTool(agent, 'read_file', { path: result.outputFile, offset: 15_000, limit: 2 })).text,
    /15001/,
  )
  assert.equal((await run('seq 30000')).text, result.text)
})

test('a flood fills the file only to its cap, and its tail is still shown', async (t) => {
  const { run, job } = await openShell(t, { maxFileBytes: 200_000 })
  const flood = 'yes 吕布 | head -n 1000000; echo end'
  const result = await run(flood)
  assert.match(result.text, /The first 195\.3 KB.*吕布\nend$/s)
  assert.equal(readFileSync(result.outputFile, 'utf8'), `${'吕布\n'.repeat(28_571)}吕`)

  const { id, outputFile } = await run(flood, { background: true })
  while ((await job('list')).jobs[0].running) await sleep(50)
  const polled = await job('poll', id)
  assert.ok(polled.truncated && polled.output.endsWith('end\n') && statSync(outputFile).size <= 200_000)
})
