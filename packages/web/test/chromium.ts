import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { defer } from '../../testkit/src/scope.ts'

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
  .find((path) => existsSync(path))

export const skip = !executablePath && !process.env.CI && 'there is no chromium on the PATH'

// Without these, Chromium calls its makers at each start.
const args = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

export function launch() {
  assert.ok(executablePath, 'Install chromium.')
  return chromium.launch({ executablePath, args })
}

/** Opens the page. The test fails if it throws, breaks its content policy, or asks for anything from elsewhere. */
export async function openPage(t, browser, url, options = {}) {
  const context = await browser.newContext(options)
  const page = await context.newPage()
  const faults = []
  page.setDefaultTimeout(60_000)
  page.on('pageerror', (error) => faults.push(error.message))
  page.on('console', (message) => /Content Security|Trusted/i.test(message.text()) && faults.push(message.text()))
  page.on('request', (request) => request.url().startsWith(new URL(url).origin) || faults.push(request.url()))
  t.after(() => assert.deepEqual(faults, []))
  defer(t, () => context.close())
  await page.goto(url)
  return page
}
