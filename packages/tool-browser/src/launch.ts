import { importExtra } from '@tackle/extras'
import { messageOf } from '@tackle/plumbing'
import type { BrowserContext } from 'playwright-core'
import type { HostGate } from './gate.ts'
import { startProxy } from './proxy.ts'

export interface LaunchOptions {
  home: string
  executable: string
  headless: boolean
  /** Variables that hold keys. */
  hiddenVariables: string[]
}

const SWITCHES = [
  // Otherwise Chrome describes each form to Google. A --disable-features of ours would replace Playwright's.
  '--autofill-server-url=about:blank',
  // UDP would go round the proxy.
  '--disable-quic',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
]

/** Starts a browser with an empty profile. It is driven over a pipe, and so ends when this process does. */
export async function launch(
  options: LaunchOptions,
  gate: HostGate,
): Promise<{ context: BrowserContext; close(): Promise<void> }> {
  const { chromium } = await importExtra<typeof import('playwright-core')>('browser', 'playwright-core', options.home)
  const { close: closeProxy, ...login } = await startProxy(gate)
  // Chrome reaches loopback directly unless it is told not to.
  const proxy = { server: login.server, bypass: '<-loopback>' }
  try {
    const browser = await chromium.launch({
      executablePath: options.executable,
      headless: options.headless,
      // Chrome refuses to start its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      args: SWITCHES,
      proxy,
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !options.hiddenVariables.includes(name))),
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    })
    browser.on('disconnected', closeProxy)
    const context = await browser.newContext({ proxy: { ...proxy, ...login }, acceptDownloads: false })
    return { context, close: () => browser.close() }
  } catch (error) {
    closeProxy()
    const advice = 'Set "executable" in the row "tool-browser" to a Chrome, Chromium or Edge that works.'
    throw new Error(`${options.executable} did not start: ${messageOf(error).slice(0, 600)}\n${advice}`)
  }
}
