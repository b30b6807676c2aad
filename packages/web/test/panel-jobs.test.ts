import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { recordContact } from '@tackle/channels/contacts'
import { JobStore } from '@tackle/tool-cron/jobs'
import { skip } from './chromium.ts'
import { useBrowser } from './page-rig.ts'

const PROMPT = '检查磁盘，<b>超过 80%</b> 就给我发消息'

describe('the Jobs view', { skip }, () => {
  const { start } = useBrowser()
  const region = (page, name) => page.getByRole('region', { name, exact: true })

  test("it shows the jobs, their runs with links to the sessions, and each channel's last contact", async (t) => {
    const { page, web } = await start(t, { preset: 'assistant', steps: [{ text: 'The disk is fine.' }] })
    await page.getByRole('link', { name: 'Jobs' }).click()
    await page.getByText('No job has run yet.').waitFor()

    const args = { action: 'add', when: '0 8 * * *', tz: 'Asia/Shanghai', prompt: PROMPT }
    assert.equal((await web.post('/presets/assistant/calls', { tool: 'cron', args })).error, undefined)
    const { id: sessionId, stream } = await web.begin()
    await stream.turnEnd()
    const places = web.runtime.agents
    const store = new JobStore(places)
    const run = { job: store.ids()[0], trigger: 'manual' }
    store.record({ ...run, slot: 1000, claimedAt: 1000, status: 'failed', reason: 'Out of time.' })
    store.record({ ...run, slot: 2000, claimedAt: 2000, status: 'ok', sessionId })
    recordContact(places, { name: 'ops', type: 'webhook' })
    recordContact(places, { name: 'ops', type: 'webhook' }, 'It answered 502.')
    recordContact(places, { name: 'team', type: 'feishu' }, 'A bad signature.')

    await page.getByText('A bad signature.').waitFor()
    await page.getByRole('status').getByText('No server is running these jobs').waitFor()
    const jobs = region(page, 'Scheduled jobs')
    assert.match(await jobs.innerText(), new RegExp(`${PROMPT}.*0 8 \\* \\* \\* · Asia/Shanghai`, 's'))
    assert.match(await jobs.locator('time').getAttribute('datetime'), /T00:00:00/)
    assert.match(await region(page, 'Runs').innerText(), /done.*failed.*Out of time/s)
    assert.match(await region(page, 'Channels').innerText(), /ops.*contact: \w+ \d.*502.*team.*contact: never/s)
    await page.getByRole('link', { name: 'Open the session' }).click()
    await page.getByText('The disk is fine.').waitFor()
  })

  test('it is in Chinese for a Chinese browser, and fits a phone', async (t) => {
    const { page } = await start(t, {}, { locale: 'zh-CN', viewport: { width: 400, height: 800 } })
    await page.locator('.tabs a[href="#/jobs"]').click()
    await region(page, '定时任务').waitFor()
    assert.ok(await page.locator('main').evaluate((main) => main.scrollWidth <= main.clientWidth))
  })
})
