import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { readAttachment } from '@tackle/tool-fs/attachment'
import sharp from 'sharp'
import { extractText } from '../src/documents/extract.ts'
import { gbk, openTools } from './tools.ts'

// The fixtures were written by python-docx, openpyxl, python-pptx and ReportLab.
const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url))

const TEXTS = {
  'terms.pdf': [
    ...['--- Page 1 of 3 ---', 'Delivery is due in March.', 'Second line', '--- Page 2 of 3 ---', '三月交货'],
    ...['--- Page 3 of 3 ---', '[This page has no text. It may be a scan, which needs OCR.]'],
  ],
  'plan.docx': ['# 交货计划', 'Delivery is due in March & not later.', '- Pack', '- Ship', 'Item\t数量', 'Bolt\t12'],
  'stock.xlsx': [
    ...['--- Sheet 1 of 2: 库存 (3 rows) ---', 'Item\tCount\tDue', '螺栓\t12.5\t2024-03-01'],
    ...['Nut M4\t\t2024-03-01 09:30:00', '--- Sheet 2 of 2: Notes (1 rows) ---', 'true'],
  ],
  'talk.pptx': [
    ...['--- Slide 1 of 2 ---', '第一', 'One & two', 'Three', 'a\tb', 'Notes: Speak slowly'],
    ...['--- Slide 2 of 2 ---', 'Second', 'One & two', 'Three'],
  ],
}

for (const [path, lines] of Object.entries(TEXTS)) {
  test(`${path} gives its text, and cannot be edited or overwritten`, async (t) => {
    const { agent, folder, say } = await openTools(t, { [path]: fixture(path) })
    const read = await agent.call('read_file', { path })
    assert.deepEqual(read.value?.text.split('\n') ?? read.error, lines)
    assert.match(await say('edit_file', { path, old_string: 'a', new_string: 'b' }), /cannot be edited as text/)
    assert.match(await say('write_file', { path, content: 'x', overwrite: true, force: true }), /cannot be edited/)
    assert.deepEqual(folder.read(path), fixture(path))
  })
}

test('a document is paged like any file', async (t) => {
  const { say } = await openTools(t, { 'a.pdf': fixture('terms.pdf') })
  const said = await say('read_file', { path: 'a.pdf', offset: 2, limit: 2 })
  assert.match(said, /^2\tDelivery.*\n3\tSecond line\n.*\n\[Lines 2-3\. Go on with offset=4\.\]$/)
})

test('a locked, damaged or slow document is refused with the cause', async (t) => {
  const files = { 'a.pdf': fixture('locked.pdf'), 'a.docx': fixture('plan.docx').subarray(0, 9000) }
  const { folder, say } = await openTools(t, files)
  assert.match(await say('read_file', { path: 'a.pdf' }), /locked with a password/)
  assert.match(await say('read_file', { path: 'a.docx' }), /Cannot read a.docx as docx: it seems damaged/)
  const job = { kind: 'pdf', bytes: fixture('terms.pdf'), home: folder.home, maxLines: 10 }
  await assert.rejects(extractText(job, 'a', undefined, { milliseconds: 1, bytes: 2 ** 30 }), /it takes over/)
  await assert.rejects(extractText(job, 'a', undefined, { milliseconds: 600_000, bytes: -(2 ** 30) }), /of memory/)
})

test('any other binary is named by its type', async (t) => {
  const { say } = await openTools(t, { data: gzipSync('x') })
  assert.match(await say('read_file', { path: 'data' }), /binary file of 21 B: GZ, application\/gzip/)
})

test('a notebook gives its cells without images, and that is a partial read of its JSON', async (t) => {
  const outputs = [{ data: { 'text/plain': ['<Figure>'], 'image/png': 'QUJD'.repeat(2000) } }, { text: ['done\n'] }]
  const json = JSON.stringify({ cells: [{ cell_type: 'code', source: ['n = 1\n', 'plot(n)'], outputs }] }, null, 1)
  const path = 'a.ipynb'
  const { agent, folder, say } = await openTools(t, { [path]: json })
  const { value } = await agent.call('read_file', { path })
  assert.equal(
    value.text,
    '--- Cell 1 of 1 (code) ---\nn = 1\nplot(n)\n--- Output ---\n<Figure>\n[image/png left out]\ndone',
  )

  const overwrite = () => say('write_file', { path, content: '{"cells": []}', overwrite: true })
  assert.match(await overwrite(), /only a part of it was read.*raw=true/)
  assert.match(await say('edit_file', { path, old_string: 'plot(n)', new_string: 'plot("n")' }), /a notebook is JSON/)
  await say('edit_file', { path, old_string: 'n = 1', new_string: 'n = 2' })
  assert.equal(String(folder.read(path)), json.replace('n = 1', 'n = 2'))
  assert.match(await say('read_file', { path, raw: true }), /"image\/png": "QUJD/)
  assert.match(await overwrite(), /^Overwrote/)
})

test('a large image is scaled down, and the result says from what', async (t) => {
  const create = { width: 4000, height: 100, channels: 3, background: 'red' }
  const { agent } = await openTools(t, { 'a.png': await sharp({ create }).png().toBuffer() })
  const { value } = await agent.call('read_file', { path: 'a.png' })
  const { width, height, format } = await sharp(Buffer.from(value.image.data, 'base64')).metadata()
  assert.deepEqual([width, height, format, value.note], [2000, 50, 'png', 'Scaled down from 4000x100 to 2000x50.'])
})

test('an attachment is read whole by its kind', async (t) => {
  const { folder } = await openTools(t)
  const textOf = async (name, bytes) => (await readAttachment({ name, bytes }, { home: folder.home }))[0].text
  assert.equal(await textOf('a.txt', gbk('人中吕布')), '人中吕布')
  assert.equal(await textOf('stdin', fixture('plan.docx')), TEXTS['plan.docx'].join('\n'))
  await assert.rejects(textOf('a', Buffer.alloc(99)), /binary file/)
})
