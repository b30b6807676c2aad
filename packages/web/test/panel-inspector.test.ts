import assert from 'node:assert/strict'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { tempWorkspace } from '@tackle/testkit'
import { wireServer } from '../../http/test/wire-server.ts'
import { skip } from './chromium.ts'
import { allow, bash, call, row, useBrowser } from './page-rig.ts'
import { until } from './rig.ts'

const PRICES = 'providers:\n  openai-compatible:\n    models:\n      scripted: { price: { input: 1, output: 10 } }\n'

/** A reply as a server streams it, which says that it read `input` tokens and wrote 100. */
function counted({ text, calls = [] }, input) {
  const toolCalls = calls.map(({ name, args }, index) => {
    return { index, id: `call_${input}`, type: 'function', function: { name, arguments: JSON.stringify(args) } }
  })
  const chunk = {
    choices: [{ delta: { content: text, tool_calls: toolCalls }, finish_reason: text ? 'stop' : 'tool_calls' }],
    usage: input && { prompt_tokens: input, completion_tokens: 100 },
  }
  const body = `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`
  return (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).end(body)
}

const busy = (response) => response.writeHead(503, { 'retry-after-ms': '1' }).end('{"error":{"message":"Overloaded"}}')
const figure = (page, name) => page.locator('.totals dl div', { hasText: name }).locator('dd').innerText()

describe('the Inspector', { skip }, () => {
  const { start } = useBrowser()

  async function inspect(t, replies) {
    const workspace = tempWorkspace(t)
    mkdirSync(workspace.home, { recursive: true })
    writeFileSync(join(workspace.home, 'config.yml'), PRICES)
    const model = await wireServer(t, replies)
    const options = { workspace, baseUrl: model.url, answer: allow }
    const { page, web } = await start(t, options)
    const { id, stream } = await web.begin()
    await page.goto(`${web.origin}/#/inspector/${id}`)
    return { page, web, id, stream }
  }

  test('the totals and the timeline have the subagent, the summary and the retry', async (t) => {
    const { page, web, id, stream } = await inspect(t, [
      busy,
      counted(call('sessions_spawn', { task: 'Look.' }), 3000),
      counted(bash('echo from-the-child'), 4000),
      counted({ text: 'Seen.' }, 5000),
      counted({ text: 'It was seen. '.repeat(8).concat([...Array(900).keys()].join(' ')) }, 6000),
      counted({ text: 'Welcome.' }, 7000),
      counted({ text: 'A summary.' }, 8000),
    ])
    await stream.turnEnd()
    await web.post(`/sessions/${id}/messages`, { text: 'Thanks.' })
    await stream.turnEnd()
    await web.post(`/sessions/${id}/commands`, { name: 'compact' })

    assert.match(await row(page, 'Summary').innerText(), /8k in .* 100 out · \$0\.0090/)
    await row(page, 'bash echo from-the-child').click()
    await page.locator('.subagent .result').getByText('from-the-child').waitFor()
    assert.match(await row(page, 'Retry').innerText(), /Overloaded/)
    const figures = await Promise.all(['Steps', 'Tokens in', 'Tokens out', 'Cost'].map((name) => figure(page, name)))
    assert.deepEqual(figures, ['5', '33k', '600', '$0.0390'])
    assert.match(await page.getByLabel('Totals').innerText(), /bash × 1/)
    await page.getByRole('link', { name: /^Subagent/ }).click()
    await until(async () => (await figure(page, 'Tokens in')) === '9k')
  })

  test('usage that was not reported is unknown, and makes a total a lower bound', async (t) => {
    const { page, web, id, stream } = await inspect(t, [counted({ text: 'One.' }), counted({ text: 'Two.' }, 3000)])
    assert.match(await row(page, 'Step 1').innerText(), /usage unknown/)
    assert.deepEqual([await figure(page, 'Tokens in'), await figure(page, 'Cost')], ['unknown', 'unknown'])
    await stream.turnEnd()
    await web.post(`/sessions/${id}/messages`, { text: 'Again.' })
    await until(async () => (await figure(page, 'Tokens in')) === '≥ 3k')
    await page.getByText('1 request reported no usage.').waitFor()
  })
})
