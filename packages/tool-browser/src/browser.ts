import { setTimeout as sleep } from 'node:timers/promises'
import { type Execution, ToolError } from '@tackle/host'
import { messageOf } from '@tackle/plumbing'
import { stripControls } from '@tackle/text'
import type { BrowserContext, Page, Request } from 'playwright-core'
import { act } from './actions.ts'
import { endpointOf, HostGate } from './gate.ts'
import { type LaunchOptions, launch } from './launch.ts'
import { compactSnapshot, partOf } from './snapshot.ts'
import type { BrowserArguments, BrowserValue } from './tool.ts'
import { webUrl } from './url.ts'

const MAX_SNAPSHOT_BYTES = 12_000
const MAX_NOTES = 5
const MAX_TABS = 10
/** A page is taken as settled after this long with no request, or after the longer time in any case. */
const QUIET_MS = 200
const MAX_SETTLE_MS = 3000

/** One session's browser. */
export class Browser {
  readonly close: () => Promise<void>
  private readonly context: BrowserContext
  private readonly gate: HostGate
  private readonly loading = new Set<Request>()
  private readonly notes: string[] = []
  private current: Page | undefined
  private mayConfirm = false
  private failedNavigation: string | undefined

  static async start(options: LaunchOptions & { allowPrivate: string[] }): Promise<Browser> {
    const gate = new HostGate(options.allowPrivate)
    const { context, close } = await launch(options, gate)
    return new Browser(context, gate, close)
  }

  private constructor(context: BrowserContext, gate: HostGate, close: () => Promise<void>) {
    this.context = context
    this.gate = gate
    this.close = close
    context.on('request', (request) => this.loading.add(request))
    context.on('requestfinished', (request) => this.loading.delete(request))
    context.on('requestfailed', (request) => {
      this.loading.delete(request)
      if (request.isNavigationRequest()) this.failedNavigation = request.url()
    })
    context.on('page', (page) => this.adopt(page))
  }

  get isConnected(): boolean {
    return this.context.browser()?.isConnected() ?? false
  }

  perform(args: BrowserArguments, exec: Execution): Promise<BrowserValue> {
    return this.gate.during(exec, async () => {
      if (args.action === 'open') this.gate.approve(webUrl(args.url))
      if (args.action === 'tabs' && args.text) this.switchTo(args.text)
      const page = args.action === 'open' && !this.current ? await this.context.newPage() : this.page()
      this.failedNavigation = undefined
      this.mayConfirm = args.text === 'accept'
      try {
        await act(page, args)
      } catch (error) {
        throw await this.explain(error)
      }
      await this.settle()
      return this.describe(args, Math.min(MAX_SNAPSHOT_BYTES, exec.maxResultBytes / 2))
    })
  }

  private page(): Page {
    if (!this.current) throw new Error('No page is open. Use the action open, with a url.')
    return this.current
  }

  private adopt(page: Page): void {
    if (this.context.pages().length > MAX_TABS) {
      this.notes.push(`A new tab was closed, since ${MAX_TABS} are open.`)
      void page.close().catch(() => {})
      return
    }
    if (this.current) this.notes.push('A new tab opened, and is now the current one.')
    this.current = page
    page.on('close', () => {
      if (this.current === page) this.current = this.context.pages().at(-1)
    })
    page.on('download', () => this.notes.push('A download was refused: the browser saves no files.'))
    page.on('dialog', (dialog) => {
      const isAccepted = dialog.type() !== 'confirm' || this.mayConfirm
      const outcome = isAccepted ? 'It was closed.' : 'It was refused. To agree, click again with text "accept".'
      this.notes.push(`The page showed a dialog: ${JSON.stringify(dialog.message().slice(0, 200))}. ${outcome}`)
      void (isAccepted ? dialog.accept() : dialog.dismiss()).catch(() => {})
    })
  }

  private switchTo(number: string): void {
    const pages = this.context.pages()
    const page = pages[Number(number) - 1]
    if (!page) throw new ToolError('invalid_arguments', `There is no tab ${number}. Give from 1 to ${pages.length}.`)
    this.current = page
  }

  /** Lets what the action began come to rest. Time spent waiting for the user does not count. */
  private async settle(): Promise<void> {
    for (let waited = 0; waited < MAX_SETTLE_MS; waited += QUIET_MS) {
      const wasLoading = this.loading.size > 0
      await sleep(QUIET_MS)
      if (await this.gate.settle()) waited = 0
      else if (!wasLoading && this.loading.size === 0) return
    }
    // What is left never ends, as an event stream does not.
    this.loading.clear()
  }

  /** Chrome knows only that our proxy hung up. */
  private async explain(error: unknown): Promise<unknown> {
    if (error instanceof ToolError) return error
    const [headline = ''] = stripControls(messageOf(error)).split('\n')
    if (!headline.includes('net::')) return new Error(headline)
    // Chrome goes on to its error page, which would cut off the next navigation.
    await this.settle()
    const refusals = this.gate.takeRefusals()
    return (this.failedNavigation && refusals.get(endpointOf(new URL(this.failedNavigation)))) || new Error(headline)
  }

  private async describe({ action, text }: BrowserArguments, maxBytes: number): Promise<BrowserValue> {
    const page = this.page()
    const value: BrowserValue = { url: page.url(), title: await page.title(), notes: [] }
    if (action === 'tabs') {
      const tabs = this.context.pages().map(async (tab) => {
        return { url: tab.url(), title: await tab.title(), isCurrent: tab === page }
      })
      value.tabs = await Promise.all(tabs)
    }
    if (action === 'screenshot') value.jpeg = (await page.screenshot({ type: 'jpeg', quality: 70 })).toString('base64')
    else {
      const lines = compactSnapshot(await page.ariaSnapshot({ mode: 'ai' }))
      const first = action === 'snapshot' && /^\d+$/.test(text ?? '') ? Number(text) : 0
      const part = partOf(lines, first, maxBytes)
      value.snapshot = part.text
      value.next = part.next
    }
    const refusals = [...this.gate.takeRefusals().values()].map(({ message }) => `Not loaded: ${message}`)
    const notes = [...this.notes.splice(0), ...refusals]
    const more = notes.length > MAX_NOTES ? [`And ${notes.length - MAX_NOTES} more.`] : []
    return { ...value, notes: [...notes.slice(0, MAX_NOTES), ...more] }
  }
}
