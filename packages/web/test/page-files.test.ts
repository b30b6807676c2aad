import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { describe, test } from 'node:test'
import { skip } from './chromium.ts'
import { allow, bash, button, messageBox, say, turnsEnd, useBrowser, write } from './page-rig.ts'
import { until } from './rig.ts'

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='
const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] }
const GBK_HELLO = Buffer.from([0xc4, 0xe3, 0xba, 0xc3, 0xa3, 0xac, 0xca, 0xc0, 0xbd, 0xe7])

/** Puts data of these types on the browser's own clipboard, and presses the keys that paste. */
async function paste(page, base64ByType) {
  await messageBox(page).focus()
  await page.evaluate((entries) => {
    const blobs = entries.map(([type, base64]) => {
      const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))
      return [type, new Blob([bytes], { type })]
    })
    return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))])
  }, Object.entries(base64ByType))
  await page.keyboard.press('ControlOrMeta+V')
}

/** Drags files in from outside the browser, to a spot that is not the message box. */
async function drop(page, files) {
  const input = await page.context().newCDPSession(page)
  const drag = { x: 600, y: 100, data: { items: [], files, dragOperationsMask: 1 } }
  await input.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag })
  await until(async () => {
    await input.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag })
    return (await page.locator('.takes-drop').count()) === 1
  })
  await input.send('Input.dispatchDragEvent', { type: 'drop', ...drag })
}

describe("the page's files", { skip }, () => {
  const { start } = useBrowser()

  test('files that are pasted, dropped or picked stay with the draft, and reach the model', async (t) => {
    const files = { 'dropped.txt': 'from the desktop', 'unwanted.txt': 'unwanted' }
    const { page, web } = await start(t, { steps: [{ text: 'Seen.' }], files }, CLIPBOARD)
    await paste(page, { 'image/png': PNG })
    await button(page, 'Remove image.png').waitFor()
    await drop(page, [web.workspace.path('dropped.txt'), web.workspace.path('unwanted.txt')])
    await button(page, 'Remove unwanted.txt').click()
    const choosing = page.waitForEvent('filechooser')
    await button(page, 'Attach files').click()
    await (await choosing).setFiles({ name: '问候.txt', mimeType: 'text/plain', buffer: GBK_HELLO })
    await button(page, 'Remove 问候.txt').waitFor()
    await page.reload()
    await say(page, 'Look.')
    await turnsEnd(page)
    const sent = JSON.stringify(web.model.requests[0].body.messages)
    assert.match(sent, /data:image\/png;base64.*from the desktop.*你好，世界/)
    assert.doesNotMatch(sent.slice(sent.indexOf('Look.')), /unwanted/)
    assert.equal(await page.locator('.message.user img').count(), 1)
    await button(page, '问候.txt').click()
    await page.locator('.message.user').getByText('你好，世界').waitFor()
    await page.getByRole('link', { name: /^Look\./ }).waitFor()
    assert.equal(await page.locator('.session span').innerText(), 'Look.')
  })

  test('cells that are copied from a spreadsheet are pasted as text, without their picture', async (t) => {
    const { page } = await start(t, {}, CLIPBOARD)
    await paste(page, { 'text/plain': btoa('a\tb'), 'text/html': btoa('<td>a<td>b'), 'image/png': PNG })
    await until(async () => (await messageBox(page).inputValue()) === 'a\tb')
    assert.equal(await page.locator('.attachments').count(), 0)
  })

  test('@ completes a path, after Chinese too, and offers no protected file', async (t) => {
    const files = { 'docs/my notes.md': '', 'docs/other.md': '', '.env': 'KEY=1', 'env.md': '' }
    const { page } = await start(t, { files, steps: [{ text: 'Read.' }] })
    const suggested = page.locator('.suggestion')
    await messageBox(page).fill('看看@do')
    await button(page, 'docs/').waitFor()
    await page.keyboard.press('Tab')
    await until(async () => String(await suggested.allInnerTexts()) === 'docs/my notes.md,docs/other.md')
    await page.keyboard.press('Enter')
    assert.equal(await messageBox(page).inputValue(), '看看@"docs/my notes.md" ')
    await page.keyboard.press('Enter')
    await turnsEnd(page)
    await messageBox(page).fill('@env')
    await suggested.first().waitFor()
    assert.deepEqual(await suggested.allInnerTexts(), ['env.md'])
  })

  test('a file that a command made ends in the hands of the user, though the reply never names it', async (t) => {
    const steps = [bash('printf "PK\\003\\004\\000" > 汇报.pptx'), { text: '做好了。' }]
    const { page, web } = await start(t, { steps, answer: allow })
    await say(page, 'Make me a PPT')
    const saving = page.waitForEvent('download')
    await button(page, 'Download').click()
    const download = await saving
    assert.equal(download.suggestedFilename(), '汇报.pptx')
    assert.deepEqual(readFileSync(await download.path()), web.workspace.read('汇报.pptx'))
  })

  test('a preview runs nothing, and a link gives only what the session may read', async (t) => {
    const script = '<script>localStorage.ran = 1</script>'
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">${script}</svg>`
    const text = 'See [the notes](gbk.txt), `.env` and [the secret](.env).'
    const steps = [write('page.html', script), write('chart.svg', svg), { text }]
    const { page } = await start(t, { steps, answer: allow, files: { 'gbk.txt': GBK_HELLO, '.env': 'KEY=1' } })
    await say(page, 'Go.')
    await button(page, 'Preview page.html').click()
    assert.deepEqual((await page.locator('.file-card .title').allInnerTexts()).sort(), [
      'chart.svg',
      'gbk.txt',
      'page.html',
    ])
    await page.locator('.preview').getByText(script).waitFor()
    await until(() => page.getByAltText('chart.svg').evaluate((image) => image.naturalWidth === 9))
    assert.equal(await page.evaluate(() => localStorage.ran), undefined)
    await button(page, 'the notes').click()
    await page.getByRole('dialog').getByText('你好，世界').waitFor()
    await page.keyboard.press('Escape')
    await button(page, 'the secret').click()
    await page
      .getByRole('dialog')
      .getByText(/protected/)
      .waitFor()
  })
})
