import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { tempWorkspace, testAgent } from '@tackle/testkit'
import { skip } from './chromium.ts'
import { allow, bash, button, say, turnsEnd, useBrowser, write } from './page-rig.ts'
import { until } from './rig.ts'

const topOf = async (locator) => Math.round((await locator.boundingBox()).y)
const hasFocusIn = (page, selector) =>
  page.evaluate((within) => document.activeElement.closest(within) !== null, selector)

describe("the page's sessions", { skip }, () => {
  const { start } = useBrowser()

  test('sessions are found by what was said and by day, and can be renamed and deleted', async (t) => {
    const { page, web } = await start(t, { steps: [{ text: '磁盘快满了' }, { text: 'All well.' }] })
    for (const text of ['First', 'Second']) await (await web.begin({ text })).stream.turnEnd()
    await page.reload()
    const lists = (titles) => until(async () => String(await page.locator('.session span').allInnerTexts()) === titles)
    await page.getByRole('heading', { name: 'Today' }).waitFor()
    await button(page, 'Choose dates').click()
    await page.getByLabel('To', { exact: true }).fill('2001-01-01')
    await page.getByText('No chat matches').waitFor()
    await button(page, 'Choose dates').click()
    await page.getByRole('searchbox').fill('磁盘')
    await lists('First')
    await page.getByRole('link', { name: /磁盘快满了/ }).click()
    // A chat that is still opening would take the focus from the title.
    await page.locator('.message.assistant').waitFor()
    await until(() => hasFocusIn(page, 'textarea'))
    await button(page, 'Rename').click()
    await page.keyboard.type('<b>Disk</b>')
    await page.keyboard.press('Enter')
    await lists('<b>Disk</b>')
    await until(async () => (await page.title()) === '<b>Disk</b> · tackle')
    await page.locator('.session').hover()
    await button(page, 'Delete').click()
    await button(page.getByRole('dialog'), 'Delete').click()
    await page.getByPlaceholder('Describe a task').waitFor()
    assert.deepEqual(
      (await web.get('/sessions')).sessions.map(({ title }) => title),
      ['Second'],
    )
  })

  test('"Show earlier" keeps the place and the focus', async (t) => {
    const workspace = tempWorkspace(t)
    const steps = Array.from({ length: 200 }, (_item, turn) => ({ text: `Reply ${turn}` }))
    const agent = await testAgent(t, { workspace, steps })
    for (const turn of steps.keys()) await agent.send(`Message ${turn}`).result
    const { page } = await start(t, { workspace })
    await page.getByRole('link', { name: /Message 0/ }).click()
    await button(page, 'Show earlier messages').hover()
    const first = page.getByText(await page.locator('.message').first().innerText(), { exact: true })
    const top = await topOf(first)
    await button(page, 'Show earlier messages').press('Enter')
    await page.getByText('Reply 0', { exact: true }).waitFor()
    assert.ok(Math.abs((await topOf(first)) - top) <= 1)
    assert.ok(await hasFocusIn(page, '.turn'))
  })

  test('"Show more" keeps the place and the focus', async (t) => {
    const content = Array.from({ length: 500 }, (_item, line) => `line ${line + 1}\n`).join('')
    const { page } = await start(t, { steps: [write('long.txt', content), { text: 'Done.' }], answer: allow })
    await say(page, 'Go.')
    await button(page, 'Download').waitFor()
    await button(page, 'Show 100 more').hover()
    const last = page.getByText('line 400', { exact: true })
    const top = await topOf(last)
    await button(page, 'Show 100 more').press('Enter')
    await page.getByText('line 500').waitFor()
    assert.ok(Math.abs((await topOf(last)) - top) <= 1)
    assert.ok(await hasFocusIn(page, '.diff'))
  })

  test("a command's lists and choices line up in columns, at 400 px too", async (t) => {
    const { page } = await start(t, { steps: [{ text: 'One.' }] }, { viewport: { width: 400, height: 800 } })
    await say(page, 'First')
    await turnsEnd(page)
    await say(page, '/status ')
    const output = page.locator('.output')
    await output.getByText('Cost', { exact: true }).waitFor()
    const lefts = await output.locator('dd').evaluateAll((all) => all.map((one) => one.getBoundingClientRect().left))
    assert.equal(new Set(lefts).size, 1)
    await say(page, '/rewind ')
    await output.getByText('/rewind 1', { exact: true }).waitFor()
    assert.equal(await output.locator('dd').first().innerText(), 'First')
  })

  test('the page follows a Chinese browser, fits 400 px, and keeps the language that is switched to', async (t) => {
    const browser = { locale: 'zh-CN', viewport: { width: 400, height: 800 } }
    const { page } = await start(t, { steps: [bash('touch a')] }, browser)
    await page.getByRole('textbox', { name: '消息' }).fill('你好')
    await button(page, '发送').click()
    await button(page, '允许一次').waitFor()
    assert.equal(await page.locator('html').getAttribute('lang'), 'zh-CN')
    for (const part of ['html', '.page', '.composer-bar']) {
      assert.ok(await page.locator(part).evaluate((element) => element.scrollWidth <= element.clientWidth), part)
    }
    await button(page, '会话').click()
    await button(page, 'English').click()
    await button(page, 'Allow once').waitFor()
    assert.equal(await page.locator('html').getAttribute('lang'), 'en')
  })
})
