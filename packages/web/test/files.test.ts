import assert from 'node:assert/strict'
import { symlinkSync } from 'node:fs'
import { test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { mentionedPaths } from '../page/files/mentions.ts'
import { startWeb } from './rig.ts'

test("a download is bytes to save, and is held to the session's limits, also once it is released", async (t) => {
  const outside = tempWorkspace(t, { 'far.txt': 'far' }).path('far.txt')
  const web = await startWeb(t, { steps: [{ text: 'Hi.' }], files: { 'a.html': '<p>', '.env': 'KEY=1', 'sub/b': '' } })
  symlinkSync(outside, web.workspace.path('link.txt'))
  const { id, stream } = await web.begin()
  await stream.turnEnd()
  await web.post(`/sessions/${id}/release`)
  const response = await fetch(`${web.origin}/api/sessions/${id}/file?path=a.html`, { headers: web.headers })
  assert.equal(await response.text(), '<p>')
  assert.equal(response.headers.get('content-type'), 'application/octet-stream')
  assert.match(response.headers.get('content-disposition'), /^attachment/)

  const refused = [outside, 'link.txt', '.env', 'sub', 'missing.txt']
  for (const path of refused) {
    for (const route of ['file', 'preview']) {
      assert.equal((await web.get(`/sessions/${id}/${route}?${new URLSearchParams({ path })}`)).status, 404, path)
    }
  }
  const { files } = await web.post(`/sessions/${id}/files`, { paths: [...refused, 'a.html', './a.html'] })
  assert.deepEqual(files, [{ path: 'a.html', size: 3 }])
})

test('an upload is kept through a send that fails, and is gone after one that works', async (t) => {
  const web = await startWeb(t, { steps: [{ text: 'Seen.' }] })
  const { id } = await web.post('/uploads?name=a.txt', 'text')
  assert.equal((await web.post('/sessions', { text: '', files: [id], model: 'nobody/none' })).status, 422)
  await (await web.begin({ text: '', files: [id] })).stream.turnEnd()
  assert.match((await web.post('/sessions', { text: '', files: [id] })).error.message, /attach it again/)
})

test('the paths in a reply are found as models write them', () => {
  const text =
    '见[幻灯片](sandbox:/tmp/%E6%B1%87%E6%8A%A5.pptx)和“年度 总结.docx”，图在 out/a.png里。See `my notes.md`, b.ts:12.'
  const found = mentionedPaths(text)
  for (const path of ['/tmp/汇报.pptx', '年度 总结.docx', 'out/a.png', 'my notes.md', 'b.ts']) {
    assert.ok(found.includes(path), `${path} is not among ${found}`)
  }
})
