import { ToolError } from '@tackle/host'
import type { Locator, Page } from 'playwright-core'
import type { BrowserArguments } from './tool.ts'
import { webUrl } from './url.ts'

/** For an element that is there, but hidden, covered or disabled. */
const ELEMENT_TIMEOUT = { timeout: 5000 }
/** A click must not wait for the page that it leads to, since that may wait for the user. */
const NO_WAITING = { ...ELEMENT_TIMEOUT, noWaitAfter: true }
const NAVIGATION = { timeout: 0, waitUntil: 'domcontentloaded' } as const

/** Does an action to a page. The call's own time limit, which pauses for the user, bounds a navigation. */
export async function act(page: Page, args: BrowserArguments): Promise<unknown> {
  const { action, ref, text } = args
  switch (action) {
    case 'open':
      return page.goto(webUrl(args.url).href, NAVIGATION)
    case 'back':
      return page.goBack({ ...NAVIGATION, waitUntil: 'commit' })
    case 'click':
      return (await locate(page, args)).click(NO_WAITING)
    case 'type':
      return (await locate(page, args)).fill(needText(args, 'what to type'), ELEMENT_TIMEOUT)
    case 'select':
      return (await locate(page, args)).selectOption(needText(args, "the option's label"), ELEMENT_TIMEOUT)
    case 'press':
      if (ref) await (await locate(page, args)).focus(ELEMENT_TIMEOUT)
      return page.keyboard.press(needText(args, 'a key, such as Enter'))
    case 'scroll':
      if (ref) return (await locate(page, args)).scrollIntoViewIfNeeded(ELEMENT_TIMEOUT)
      return page.evaluate(`window.scrollBy(0, ${/^up$/i.test(text ?? '') ? -0.9 : 0.9} * window.innerHeight)`)
    default:
      return undefined
  }
}

async function locate(page: Page, { action, ref = '' }: BrowserArguments): Promise<Locator> {
  const [, id] = /^\[?(?:ref=)?((?:f\d+)?e\d+)\]?$/.exec(ref.trim()) ?? []
  if (!id) throw new ToolError('invalid_arguments', `${action} needs "ref": a mark from the snapshot, such as e5.`)
  const locator = page.locator(`aria-ref=${id}`)
  // Acting on a stale ref would wait out the whole timeout.
  if (await locator.count().catch(() => 0)) return locator
  throw new Error(`The ref ${id} is stale or unknown: the page has changed. Take a snapshot, and use its refs.`)
}

function needText({ action, text }: BrowserArguments, meaning: string): string {
  if (text === undefined) throw new ToolError('invalid_arguments', `${action} needs "text": ${meaning}.`)
  return text
}
