import assert from 'node:assert/strict'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { describe, test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { defineTool } from '@tackle/host'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import { RELEASE_DELAY_MS } from '../../runtime/src/chat.ts'
import { skip } from './chromium.ts'
import { bash, button, messageBox, replies, row, say, turnsEnd, useBrowser } from './page-rig.ts'
import { startHeldModel, startWeb, until, writePreset } from './rig.ts'

describe('the page', { skip }, () => {
  const { open, start } = useBrowser()

  test('a chat shows the call, its card and the answer, and the inspector shows what was sent', async (t) => {
    const answer = '**注意：**找到了\n\n```ts\nconst found = 1\n```'
    const steps = [{ calls: [{ name: 'grep', args: { pattern: '你好' } }] }, { text: answer }]
    const { page, web } = await start(t, { steps, files: { 'a.txt': '你好，世界\n' } })
    await page.getByRole('radio', { name: /minimal.*seven tools/ }).check()
    await page.getByRole('combobox').fill('openai-compatible/chosen')
    await say(page, '找一下')
    await turnsEnd(page)
    assert.equal(web.model.requests[0].body.model, 'chosen')
    assert.equal(await page.locator('.markdown strong').innerText(), '注意：')
    assert.equal(await page.locator('.hljs-keyword').innerText(), 'const')
    await row(page, 'grep').click()
    assert.match(await page.locator('.matches').innerText(), /a\.txt.*你好，世界/s)
    await page.getByRole('link', { name: /找一下/ }).waitFor()
    assert.doesNotMatch(page.url(), /token/)

    await page.getByRole('link', { name: 'Inspector' }).click()
    assert.match(await page.getByLabel('Totals').innerText(), /grep × 1/)
    await row(page, 'Step 1').click()
    await row(page, 'System text').click()
    await page.getByText('You are an agent').waitFor()
    assert.match(await row(page, 'Tool schemas').innerText(), /7 tools/)
  })

  test('an approval shows the exact command, outlives a reload, and takes a yes or a no with a note', async (t) => {
    const { page, web } = await start(t, {
      steps: [bash('touch yes; false'), bash('touch no'), { text: 'Understood.' }],
    })
    await say(page, 'Go.')
    const approval = page.getByLabel('Approval')
    await approval.getByText('touch yes; false', { exact: true }).waitFor()
    assert.equal(await approval.getByText('touch yes').count(), 1)
    await page.reload()
    await button(page, 'Always').waitFor()
    assert.ok(!existsSync(web.workspace.path('yes')))
    await button(page, 'Allow once').click({ trial: true })
    await button(page, 'Allow once').press('Enter')
    await approval.getByText('touch no', { exact: true }).waitFor()
    await page.getByLabel('Note for the model').fill('Leave that one.')
    await button(page, 'Deny').click()
    await page.getByText('Understood.').waitFor()
    assert.deepEqual(
      ['yes', 'no'].map((name) => existsSync(web.workspace.path(name))),
      [true, false],
    )
    assert.match(web.model.requests[2].body.messages.at(-1).content, /Leave that one/)
    assert.equal(await row(page, 'bash touch yes').locator('.icon-cross').count(), 1)
  })

  test('Always is not asked again, and Reload presets reaches the open chat', async (t) => {
    const workspace = tempWorkspace(t, { 'my.yml': 'extends: minimal\n' })
    const steps = [bash('touch a'), { text: 'One.' }, bash('touch a'), { text: 'Two.' }]
    const { page, web } = await start(t, { workspace, steps, preset: workspace.path('my.yml') })
    await say(page, 'Go.')
    await button(page, 'Always').click()
    await turnsEnd(page)
    workspace.write({ 'my.yml': 'extends: standard\n' })
    await button(page, 'Reload presets').click()
    await page
      .getByRole('status')
      .getByText(/Added: .*apply_patch/)
      .waitFor()
    await page.getByRole('link', { name: 'New chat' }).click()
    await page.getByPlaceholder('Describe a task').waitFor()
    await say(page, 'Again.')
    await page.getByText('Two.').waitFor()
    assert.equal(web.model.requests.length, 4)
  })

  test('a running command shows its output, and Stop ends it but not the chat', async (t) => {
    const steps = [bash('echo $((6 * 7)); sleep 600'), { text: 'Still here.' }]
    const { page } = await start(t, { steps, answer: () => ({ choice: 'once' }) })
    await say(page, 'Go.')
    await page.locator('.terminal').getByText('42', { exact: true }).waitFor()
    await button(page, 'Stop').click()
    await turnsEnd(page)
    assert.match(await page.locator('.turn-end').innerText(), /Stopped/)
    await say(page, 'Again.')
    await page.getByText('Still here.').waitFor()
  })

  test('an edit shows its diff, and Undo restores the file', async (t) => {
    const edit = { name: 'edit_file', args: { path: 'a.txt', old_string: 'old', new_string: 'new' } }
    const steps = [{ calls: [{ name: 'read_file', args: { path: 'a.txt' } }] }, { calls: [edit] }, { text: 'Done.' }]
    const { page, web } = await start(t, { steps, files: { 'a.txt': 'old\r\n' }, answer: () => ({ choice: 'once' }) })
    await say(page, 'Go.')
    assert.match(await page.locator('.line.added').innerText(), /^1\s+new$/)
    await button(page, 'Undo').click()
    await button(page.getByRole('dialog'), 'Undo').click()
    await page.getByText('Undid turn 1').waitFor()
    assert.equal(String(web.workspace.read('a.txt')), 'old\r\n')
    await messageBox(page).fill('/un')
    await row(page, '/undo').waitFor()
    await page.keyboard.press('Enter')
    await until(async () => (await messageBox(page).inputValue()) === '/undo ')
    await say(page, '/tmp is full')
    await page.locator('.message.user').getByText('/tmp is full').waitFor()
  })

  test('a reload or a dropped connection mid-turn loses and doubles nothing', async (t) => {
    const model = await startHeldModel(t)
    const web = await startWeb(t, { baseUrl: model.url })
    const relay = await startRelay(t, web.origin)
    const page = await open(t, web.url, { proxy: { server: relay.url, bypass: '<-loopback>' } })
    const shows = (text) => until(async () => String(await replies(page)) === text)
    await say(page, 'Count.')
    await model.say('One')
    await shows('One')
    await messageBox(page).fill('A draft')
    await page.reload()
    await model.say(' two')
    await shows('One two')
    relay.cut()
    await model.say(' three')
    await shows('One two three')
    await model.end()
    await turnsEnd(page)
    assert.deepEqual(await page.locator('.message').allInnerTexts(), ['Count.', 'One two three'])
    assert.equal(await messageBox(page).inputValue(), 'A draft')
  })

  test('a job runs on behind another chat and in another tab, and ends with the last tab', async (t) => {
    const serve = { name: 'bash', args: { command: 'echo $$ > pid; exec sleep 600', background: true } }
    const steps = [{ calls: [serve] }, { text: 'Serving.' }]
    const { page, web } = await start(t, { steps, answer: () => ({ choice: 'once' }) })
    await say(page, 'Serve.')
    await turnsEnd(page)
    const id = page.url().split('/').at(-1)
    const pid = await until(() => existsSync(web.workspace.path('pid')) && Number(web.workspace.read('pid')))
    const other = await page.context().newPage()
    await other.goto(web.origin)
    await page.close()
    await sleep(RELEASE_DELAY_MS + 1000)
    process.kill(pid, 0)

    await other.close()
    await until(() => testAgent(t, { workspace: web.workspace, resume: id }).catch(() => undefined))
    assert.throws(() => process.kill(pid, 0))
  })

  test('markup in a file or a reply stays text', async (t) => {
    const markup = '<script>document.title = "ran"</script><img src="/x" onerror="document.title = `ran`">'
    const text = `${markup}\n\n![chart](http://images.invalid/a.png) [link](javascript:void(0)) <b>inline</b> &amp;`
    const steps = [{ calls: [{ name: 'read_file', args: { path: 'a.html' } }] }, { text }]
    const { page } = await start(t, { steps, files: { 'a.html': markup } })
    await say(page, markup)
    await turnsEnd(page)
    await row(page, 'read_file').click()
    assert.ok((await page.locator('.call .card').innerText()).includes(markup))
    assert.deepEqual(await replies(page), [`${markup}\n\n[image: chart] link <b>inline</b> &`])
    assert.equal(await page.locator('main :is(script, img, .markdown b, a[href^=javascript])').count(), 0)
    assert.notEqual(await page.title(), 'ran')
  })

  test('Enter does not send while a character is being composed', async (t) => {
    const { page } = await start(t, { steps: [{ text: 'Hello.' }] })
    const box = messageBox(page)
    await box.fill('你')
    await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true })
    await box.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 })
    await box.press('Shift+Enter')
    await page.keyboard.insertText('好')
    await box.press('Enter')
    assert.equal(await page.locator('.message.user').innerText(), '你\n好')
  })

  test('the Tools page calls a tool from its form, and says why another is hidden', async (t) => {
    const { page, web } = await start(t, { preset: 'readonly', files: { 'a.txt': 'first\nsecond\nthird\n' } })
    await page.getByRole('link', { name: 'Tools' }).click()
    await button(page, 'read_file').click()
    await page.getByLabel('path', { exact: true }).fill('a.txt')
    await page.getByLabel('offset').fill('3')
    await button(page, 'Run').click()
    const result = await page.getByLabel('Result').innerText()
    assert.match(result, /third/)
    assert.doesNotMatch(result, /first/)
    await button(page, 'bash').click()
    await page.getByText(/readonly\.yml:\d+/).waitFor()
    assert.equal(await button(page, 'Run').count(), 0)
    assert.deepEqual([web.model.requests, (await web.get('/sessions')).sessions], [[], []])
  })

  test('with no model it says how to get one and runs the demo, and a broken preset shows its error', async (t) => {
    const workspace = tempWorkspace(t, { 'README.md': '# A heading\n' })
    writePreset(workspace, 'broken.yml', 'extends: minimul\n')
    const viewport = { width: 400, height: 800 }
    const { page } = await start(t, { workspace, model: undefined, baseUrl: undefined }, { viewport })
    await page.getByRole('radio', { name: /broken/ }).check()
    assert.match(await page.getByRole('alert').innerText(), /broken\.yml:1/)
    await page.getByRole('radio', { name: /^standard/ }).check()
    await page.getByRole('heading', { name: 'Connect a model' }).waitFor()
    await button(page, 'Run the demo').click()
    await page.getByText('That was a script').waitFor()
    if (process.platform === 'linux') assert.ok((await page.getByRole('progressbar').count()) > 0)
    assert.ok(await page.locator('.page').evaluate((element) => element.scrollWidth <= element.clientWidth))
  })

  test('a session of over 2,000 events opens at its end, and a tool with a faulty card gets the plain one', async (t) => {
    const workspace = tempWorkspace(t)
    const display = { view: () => ({ kind: 'gauges' }) }
    const tool = defineTool({ name: 'mine', description: 'Mine.', parameters: {}, display, execute: () => 'It ran.' })
    const plugin = { inject: ['tools'], apply: (ctx) => void ctx.tools.register(tool) }
    const steps = Array.from({ length: 700 }, (_item, turn) => ({ text: `Reply **${turn}**` }))
    const agent = await testAgent(t, { workspace, plugin, steps })
    for (const turn of steps.keys()) await agent.send(`Message ${turn}`).result
    await agent.call('mine')
    const { page } = await start(t, { workspace })
    await page.getByRole('link', { name: /Message 0/ }).click()
    await page.getByText('It ran.').waitFor()
    await until(async () => (await page.getByText('Reply 699').boundingBox()).y < page.viewportSize().height)
    while ((await page.locator('.earlier').count()) > 0) await page.locator('.earlier').click()
    assert.equal(await page.locator('.message.assistant').count(), 700)
  })
})

/** A proxy to the server alone, whose connections can be cut. */
async function startRelay(t, origin) {
  const sockets = []
  const server = createServer((near) => {
    const far = connect(Number(new URL(origin).port), '127.0.0.1')
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}))
    near.on('data', (bytes) => {
      const text = bytes.toString('latin1')
      if (text.startsWith('CONNECT ')) near.write('HTTP/1.1 200 OK\r\n\r\n')
      else far.write(text.replace(` ${origin}/`, ' /'), 'latin1')
    })
    far.pipe(near)
  })
  const cut = () => {
    for (const socket of sockets.splice(0)) socket.destroy()
  }
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => cut(server.close()))
  return { url: `http://127.0.0.1:${server.address().port}`, cut }
}
