import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { skip } from './chromium.ts'
import { say, useBrowser } from './page-rig.ts'

describe('Markdown', { skip }, () => {
  const { start } = useBrowser()

  test('Chinese bold, ranges and addresses read as they were written', async (t) => {
    const text = '**CPU：**2 核，负载 0.5~1.0，使用率 10~20%。打开 https://example.com/a，然后~~重启~~。'
    const { page } = await start(t, { steps: [{ text }] })
    await say(page, '看看 CPU')
    const reply = page.locator('.markdown', { hasText: '重启' })
    assert.equal(await reply.innerText(), text.replace(/\*\*|~~/g, ''))
    assert.deepEqual(await reply.locator('strong, del').allInnerTexts(), ['CPU：', '重启'])
    assert.equal(await reply.getByRole('link').getAttribute('href'), 'https://example.com/a')
  })
})
