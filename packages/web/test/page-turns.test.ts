import assert from 'node:assert/strict'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { skip } from './chromium.ts'
import { allow, bash, button, call, messageBox, replies, say, turnsEnd, useBrowser, write } from './page-rig.ts'
import { startHeldModel, startWeb, until } from './rig.ts'

const confirm = (page, name) => button(page.getByRole('dialog'), name).click()
const sentLast = (web) => JSON.stringify(web.model.requests.at(-1).body.messages)

/** Clicks a button, and then the same spot, once `next` is there, as the second half of a slow double click. */
async function clickTwice(page, target, next) {
  await target.click()
  await next.click({ trial: true })
  await next.hover()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
}

describe("the page's turns", { skip }, () => {
  const { open, start } = useBrowser()

  test('no click lands on an approval that has just appeared, and the wider rule is on offer', async (t) => {
    const calls = ['mkdir one', 'rm -rf data'].flatMap((command) => bash(command).calls)
    const { page, web } = await start(t, { steps: [{ calls }, { text: 'Done.' }], files: { 'data/a.txt': 'kept' } })
    await say(page, 'Go.')
    await button(page, 'Always').waitFor()
    await page.getByRole('button', { name: /^Always allow: mkdir/ }).waitFor()
    // A single click, in the very frame in which the next question is drawn.
    await page.evaluate(`new MutationObserver((_changes, observer) => {
      if (!document.querySelector('.approval')?.textContent.includes('rm -rf')) return
      observer.disconnect()
      document.querySelector('.approval .primary').click()
    }).observe(document.body, { childList: true, subtree: true })`)
    const second = page.getByLabel('Approval').filter({ hasText: 'rm -rf data' })
    await clickTwice(page, button(page, 'Always'), button(second, 'Always'))
    await button(second, 'Deny').click()
    await turnsEnd(page)
    assert.ok(existsSync(web.workspace.path('one')))
    assert.ok(existsSync(web.workspace.path('data/a.txt')))
  })

  test('Stop keeps the text with a mark, its second click releases nothing, and Retry replaces the text', async (t) => {
    const model = await startHeldModel(t)
    const { page } = await start(t, { baseUrl: model.url })
    await say(page, 'Tell me.')
    await model.say('Once upon')
    await page.getByText('Once upon').waitFor()
    const releases = []
    page.on('request', (request) => request.url().endsWith('/release') && releases.push(request))
    await clickTwice(page, button(page, 'Stop'), button(page, 'Continue in the terminal'))
    await page.reload()
    await page.getByText('The answer stopped here').waitFor()
    assert.deepEqual(await replies(page), ['Once upon'])
    assert.equal(releases.length, 0)
    model.next()
    await button(page, 'Retry').click()
    await model.say('The whole tale')
    await model.end()
    await turnsEnd(page, 2)
    assert.deepEqual(await replies(page), ['The whole tale'])
  })

  test('the text of a cut stream is replaced by the next try, and stays once the retries are spent', async (t) => {
    const preset = 'extends: minimal\nplugins: [{ id: model-openai, config: { maxRetries: 1, retryDelayMs: 1 } }]'
    const workspace = tempWorkspace(t, { 'my.yml': preset })
    const model = await startHeldModel(t)
    const { page } = await start(t, { workspace, preset: workspace.path('my.yml'), baseUrl: model.url })
    await say(page, 'Tell me.')
    for (const text of ['First try', 'Second try']) {
      await model.say(text)
      await until(async () => String(await replies(page)) === text)
      await model.cut()
      model.next()
    }
    await button(page, 'Retry').waitFor()
    await page.reload()
    await page.getByText('The answer stopped here').waitFor()
    assert.deepEqual(await replies(page), ['Second try'])
  })

  test('a wait shows its time, and a failed turn has Retry', async (t) => {
    const model = await startHeldModel(t)
    const { page } = await start(t, { baseUrl: model.url })
    await say(page, 'Go.')
    await page.getByText(/^Working · \d+ s/).waitFor()
    await model.refuse(401)
    await page.getByRole('alert').waitFor()
    model.next()
    await button(page, 'Retry').click()
    await model.refuse(429, { 'retry-after': '59' })
    const wait = page.getByText(/^Trying again in \d+ s/)
    const first = await wait.innerText()
    await until(async () => (await wait.innerText()) !== first)
    assert.equal(await page.locator('.message.user').count(), 1)
  })

  test('Undo sits by its turn, names the files first, leaves a mark, and can be redone', async (t) => {
    const steps = [write('a.txt'), { text: 'One.' }, write('b.txt'), { text: 'Two.' }, { text: 'Three.' }]
    const { page, web } = await start(t, { steps, answer: allow })
    const there = () => ['a.txt', 'b.txt'].filter((name) => existsSync(web.workspace.path(name)))
    for (const turn of [1, 2, 3]) await say(page, `Turn ${turn}`).then(() => turnsEnd(page, turn))
    const ends = page.locator('.turn-end')
    assert.equal(await button(ends.nth(2), 'Undo').count(), 0)
    await clickTwice(page, button(ends.first(), 'Undo'), button(page.getByRole('dialog'), 'Undo'))
    assert.equal(await page.locator('.planned').innerText(), 'a.txt is deleted')
    assert.deepEqual(there(), ['a.txt', 'b.txt'])
    await confirm(page, 'Undo')
    await page.getByText('Undid turn 1: a.txt').waitFor()
    assert.deepEqual(there(), ['b.txt'])
    await page.reload()
    await button(ends.first(), 'Redo').click()
    await confirm(page, 'Redo')
    await page.getByText('Redid turn 1: a.txt').waitFor()
    assert.deepEqual(there(), ['a.txt', 'b.txt'])
  })

  test('a typed /undo also names the turn and its files first', async (t) => {
    const steps = [write('a.txt'), { text: 'One.' }, { text: 'Two.' }]
    const { page, web } = await start(t, { steps, answer: allow })
    for (const turn of [1, 2]) await say(page, `Turn ${turn}`).then(() => turnsEnd(page, turn))
    await say(page, '/undo')
    await page
      .getByRole('dialog', { name: /turn 1/ })
      .getByText('a.txt')
      .waitFor()
    assert.ok(existsSync(web.workspace.path('a.txt')))
    await confirm(page, 'Undo')
    await page.getByText('Undid turn 1: a.txt').waitFor()
    assert.ok(!existsSync(web.workspace.path('a.txt')))
  })

  test('/diff shows the changes, a rewind gives the message back and can be taken back, and a fork copies', async (t) => {
    const steps = [{ text: 'One.' }, write('b.txt'), { text: 'Two.' }, { text: 'In the copy.' }]
    const { page, web } = await start(t, { steps, answer: allow })
    for (const turn of [1, 2]) await say(page, `Turn ${turn}`).then(() => turnsEnd(page, turn))
    await say(page, '/diff')
    await page.locator('.column > .diff').getByText('b.txt').waitFor()
    await button(page, 'Rewind to before this').last().click()
    await page.locator('.planned').getByText('b.txt').waitFor()
    await confirm(page, 'Rewind')
    await page.locator('.rewound').getByText('Two.').waitFor()
    await until(async () => (await messageBox(page).inputValue()) === 'Turn 2')
    assert.ok(!existsSync(web.workspace.path('b.txt')))
    await button(page, 'Take back').click()
    await confirm(page, 'Rewind')
    await page.getByText('The rewind was taken back').waitFor()
    assert.equal(await page.locator('.rewound').count(), 0)
    assert.ok(existsSync(web.workspace.path('b.txt')))

    await button(page, 'Continue from here in a copy').first().click()
    await until(async () => String(await replies(page)) === 'One.')
    await say(page, 'Other way')
    await page.getByText('In the copy.').waitFor()
    assert.doesNotMatch(sentLast(web), /Turn 2/)
  })

  test("a subagent's changes show in the chat", async (t) => {
    const steps = [call('sessions_spawn', { task: 'Write.' }), write('child.txt', 'by the child\n'), { text: 'Did.' }]
    const { page } = await start(t, { steps: [...steps, { text: 'Done.' }], answer: allow })
    await say(page, 'Go.')
    await page.locator('.changes .line.added').getByText('by the child').waitFor()
  })

  test('queued messages outlive a stop and a restart, and can be edited and removed', async (t) => {
    const workspace = tempWorkspace(t)
    const model = await startHeldModel(t)
    const { page, web } = await start(t, { workspace, baseUrl: model.url })
    await say(page, 'Go.')
    await button(page, 'Stop').waitFor()
    for (const text of ['First thought', 'Second thought']) {
      await say(page, text)
      await page.locator('.queued').getByText(text).waitFor()
    }
    await button(page, 'Stop').click()
    await turnsEnd(page)
    await web.close()

    const restarted = await startWeb(t, { workspace, steps: [{ text: 'Got it.' }] })
    const again = await open(t, restarted.url)
    await again.getByRole('link', { name: /^Go\./ }).click()
    await button(again, 'Remove').first().click()
    await again.getByText('First thought').waitFor({ state: 'detached' })
    await button(again, 'Edit').click()
    await again.getByLabel('Queued text').fill('Third thought')
    await again.keyboard.press('Enter')
    await again.locator('.queued').getByText('Third thought').waitFor()
    await button(again, 'Send now').click()
    await again.getByText('Got it.').waitFor()
    assert.deepEqual(sentLast(restarted).match(/[A-Z]\w+ thought/g), ['Third thought'])
  })

  test('the preset and the model stay with the draft, and a model chosen mid-turn is used next', async (t) => {
    let isChosen = false
    const slow = () => until(() => isChosen && { text: 'One.' })
    const { page, web } = await start(t, { steps: [slow, { text: 'Two.' }] })
    await page.getByRole('radio', { name: /^readonly/ }).check()
    await page.getByRole('combobox').fill('openai-compatible/first')
    await messageBox(page).fill('A draft')
    await page.reload()
    await messageBox(page).press('Enter')
    await button(page, 'Stop').waitFor()
    assert.equal(await page.locator('.dock .tag').innerText(), 'readonly')
    await page.getByRole('combobox').fill('openai-compatible/second')
    const choosing = page.waitForResponse(/\/model$/)
    await messageBox(page).focus()
    await choosing
    isChosen = true
    await turnsEnd(page)
    await say(page, 'Again.')
    await turnsEnd(page, 2)
    assert.deepEqual(
      web.model.requests.map(({ body }) => body.model),
      ['first', 'second'],
    )
  })

  test('a plan changes nothing until it is accepted, and the agent can ask with choices', async (t) => {
    const ask = call('ask_user', { question: 'Which colour?', choices: ['红', 'blue'] })
    const steps = [write('a.txt'), ask, { text: 'The plan.' }, write('a.txt'), { text: 'Done.' }]
    const { page, web } = await start(t, { steps, answer: allow })
    await button(page, 'Plan').click()
    await say(page, 'Paint it.')
    await button(page.getByLabel('Question'), '红').click()
    await turnsEnd(page)
    assert.match(web.model.requests[2].body.messages.at(-1).content, /红/)
    assert.ok(!existsSync(web.workspace.path('a.txt')))
    await button(page, 'Accept plan').click()
    await turnsEnd(page, 2)
    assert.ok(existsSync(web.workspace.path('a.txt')))
  })

  test('six tabs, each with a busy chat, all take their approvals', async (t) => {
    const tabs = 6
    const step = ({ body }) => (body.messages.at(-1).role === 'tool' ? { text: 'Done.' } : bash('touch made'))
    const { page, web } = await start(t, { steps: Array(2 * tabs).fill(step), preset: 'minimal' })
    const pages = []
    for (let tab = 0; tab < tabs; tab++) {
      const { id } = await web.begin({ text: `Tab ${tab}` })
      pages.push(tab === 0 ? page : await page.context().newPage())
      pages[tab].setDefaultTimeout(60_000)
      await pages[tab].goto(`${web.origin}/#/chat/${id}`)
    }
    for (const tab of pages) await button(tab, 'Deny').waitFor()
    for (const tab of pages) await button(tab, 'Deny').click()
    for (const tab of pages) await tab.getByText('Done.').waitFor()
    assert.equal(web.model.requests.length, 2 * tabs)
  })

  test('a turn that a crash cut is marked as soon as it is looked at', async (t) => {
    const web = await startWeb(t, { steps: [{ text: 'Half.' }] })
    const { id, stream } = await web.begin()
    await stream.turnEnd()
    await web.post(`/sessions/${id}/release`)
    stream.close()
    const log = join(web.runtime.agents.store.folderOf(id), 'log.jsonl')
    writeFileSync(log, readFileSync(log, 'utf8').replace(/^.*"turn_end".*\n/m, ''))
    const page = await open(t, web.url)
    await page.getByRole('link', { name: /^Go\./ }).click()
    assert.match(await page.getByRole('alert').innerText(), /interrupted/)
  })
})
