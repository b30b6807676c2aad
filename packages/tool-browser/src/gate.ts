import type { LookupFunction } from 'node:net'
import { type Execution, ToolError } from '@tackle/host'
import { checkedLookup, PrivateAddressError } from '@tackle/http/addresses'
import { messageOf } from '@tackle/plumbing'

/** Decides which hosts a browser may reach: the approval rules first, and then the rule on private addresses. */
export class HostGate {
  private readonly approved = new Set<string>()
  /** A host is put to the user once in a call. */
  private readonly verdicts = new Map<string, Promise<void>>()
  private readonly refusals = new Map<string, Error>()
  private readonly allowPrivate: readonly string[]
  private exec: Execution | undefined

  constructor(allowPrivate: readonly string[]) {
    this.allowPrivate = allowPrivate
  }

  /** A new host can be approved only while a call is running. */
  async during<T>(exec: Execution, work: () => Promise<T>): Promise<T> {
    this.exec = exec
    try {
      return await work()
    } finally {
      this.exec = undefined
      this.verdicts.clear()
    }
  }

  /** For the host that a call has declared, which the guards have already passed. */
  approve(url: URL): void {
    this.approved.add(endpointOf(url))
  }

  /** Throws unless the browser may connect, and gives the addresses to which it may. */
  async admit(url: URL): Promise<LookupFunction> {
    try {
      await this.authorize(url)
      return await checkedLookup(url, this.allowPrivate)
    } catch (error) {
      throw this.noteFailure(url, error)
    }
  }

  noteFailure(url: URL, cause: unknown): Error {
    let error = cause instanceof ToolError ? cause : new Error(`Cannot reach ${url.host}: ${messageOf(cause)}.`)
    if (cause instanceof PrivateAddressError) {
      const fix = `The user can add "${url.host}" to allowPrivate in the config of the row "tool-browser".`
      error = new ToolError('denied', `${cause.message} ${fix}`)
    }
    this.refusals.set(endpointOf(url), error)
    return error
  }

  /** Waits for the user's answers. Gives whether there were any to wait for. */
  async settle(): Promise<boolean> {
    const waiting = [...this.verdicts].filter(
      ([endpoint]) => !this.approved.has(endpoint) && !this.refusals.has(endpoint),
    )
    await Promise.allSettled(waiting.map(([, verdict]) => verdict))
    return waiting.length > 0
  }

  /** Why requests have failed since this was last asked, by `host:port`. */
  takeRefusals(): Map<string, Error> {
    const taken = new Map(this.refusals)
    this.refusals.clear()
    return taken
  }

  private async authorize(url: URL): Promise<void> {
    const endpoint = endpointOf(url)
    if (this.approved.has(endpoint)) return
    if (!this.exec) throw new ToolError('not_approved', `${url.host} was asked for between calls. Open the page again.`)
    const verdict = this.verdicts.get(endpoint) ?? this.exec.authorize({ url: url.href })
    this.verdicts.set(endpoint, verdict)
    await verdict
    this.approved.add(endpoint)
  }
}

export function endpointOf({ hostname, port, protocol }: URL): string {
  return `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`
}
