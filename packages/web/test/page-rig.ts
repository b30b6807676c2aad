import { after, before } from 'node:test'
import type { Browser } from 'playwright-core'
import { launch, openPage } from './chromium.ts'
import { startWeb, until } from './rig.ts'

export const call = (name, args) => ({ calls: [{ name, args }] })
export const bash = (command) => call('bash', { command })
export const write = (path, content = 'made\n') => call('write_file', { path, content })
export const allow = () => ({ choice: 'once' })

export const button = (page, name) => page.getByRole('button', { name, exact: true })
export const row = (page, name) => page.getByRole('button', { name: new RegExp(`^${name}`) })
export const messageBox = (page) => page.getByRole('textbox', { name: 'Message', exact: true })
export const replies = (page) => page.locator('.message.assistant').allInnerTexts()

export async function say(page, text) {
  await messageBox(page).fill(text)
  await page.keyboard.press('Enter')
}

/** Waits until that many turns have ended, and the chat is idle. */
export async function turnsEnd(page, turns = 1) {
  await until(async () => (await page.locator('.turn-end').count()) >= turns)
  await button(page, 'Continue in the terminal').waitFor()
}

/** One browser for the tests of a suite. `start` opens a new server's page in it. */
export function useBrowser() {
  let browser: Browser
  before(async () => {
    browser = await launch()
  })
  after(() => browser?.close())
  const open = (t, url, pageOptions = {}) => openPage(t, browser, url, pageOptions)
  async function start(t, options = {}, pageOptions = {}) {
    const web = await startWeb(t, options)
    return { web, page: await open(t, web.url, pageOptions) }
  }
  return { open, start }
}
