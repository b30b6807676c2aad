import type { Execution, Session } from '@tackle/host'
import type { Browser } from './browser.ts'
import type { BrowserArguments, BrowserValue } from './tool.ts'

type Options = Parameters<typeof Browser.start>[0]

/** A browser for each session that uses one. A reload closes them all, since it may have changed the rules. */
export class Browsers {
  private readonly open = new Map<Session, Promise<Browser>>()
  private readonly stateKey = `tool-browser/${crypto.randomUUID()}`
  private readonly options: () => Options

  constructor(options: () => Options) {
    this.options = options
  }

  async perform(args: BrowserArguments, exec: Execution): Promise<BrowserValue> {
    const { session } = exec.agent
    const known = await this.open.get(session)?.catch(() => undefined)
    if (args.action === 'close' || !known?.isConnected) await this.close(session)
    if (args.action === 'close') return { url: '', title: '', notes: ['The browser is closed.'] }
    if (!this.open.has(session) && args.action !== 'open')
      throw new Error('No page is open. Use the action open, with a url.')

    // Nothing else ends a page that hangs.
    const abandon = () => void this.close(session)
    exec.signal.addEventListener('abort', abandon)
    try {
      return await (await this.browserOf(session)).perform(args, exec)
    } finally {
      exec.signal.removeEventListener('abort', abandon)
    }
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.open.keys()].map((session) => this.close(session)))
  }

  private browserOf(session: Session): Promise<Browser> {
    // The state is kept only for its disposer, which closes the browser with the session.
    const dispose = () => this.close(session)
    session.state(this.stateKey, () => session, dispose)
    const browser =
      this.open.get(session) ?? import('./browser.ts').then(({ Browser }) => Browser.start(this.options()))
    this.open.set(session, browser)
    return browser
  }

  private async close(session: Session): Promise<void> {
    const browser = this.open.get(session)
    this.open.delete(session)
    // A failed start has been reported to its call.
    await browser?.then(({ close }) => close()).catch(() => {})
  }
}
