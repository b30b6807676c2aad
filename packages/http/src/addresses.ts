import type { LookupAddress } from 'node:dns'
import { lookup } from 'node:dns/promises'
import type { LookupFunction } from 'node:net'
import ipaddr from 'ipaddr.js'
import { proxyFor } from './proxy.ts'

export class PrivateAddressError extends Error {
  override name = 'PrivateAddressError'
}

/** Resolves a URL's host once, for a connection that reaches only public addresses and those in `allowPrivate`. */
export async function checkedLookup(url: URL, allowPrivate: readonly string[]): Promise<LookupFunction> {
  const addresses = await lookup(withoutBrackets(url.hostname), { all: true }).catch((error) => {
    // Behind a proxy, outside names often resolve nowhere else.
    if (proxyFor(url)) return []
    throw error
  })
  const open = addresses.filter(({ address }) => !restrictedRange(address) || isAllowed(url, address, allowPrivate))
  const barred = addresses.find((address) => !open.includes(address))
  // A proxy picks the address itself, so there every one has to pass.
  if (!barred || (open.length > 0 && !proxyFor(url))) return pinnedTo(open)
  const range = restrictedRange(barred.address)
  throw new PrivateAddressError(`${url.host} is at ${barred.address}, which is not a public address (${range}).`)
}

/** Connects to the addresses that were checked: a second lookup could give others. */
function pinnedTo(addresses: LookupAddress[]): LookupFunction {
  return (_host, { all }, done) => {
    const [first = { address: '', family: 0 }] = addresses
    if (all) done(null, addresses)
    else done(null, first.address, first.family)
  }
}

/** The kind of address that needs an explicit allow, such as `loopback`; undefined for a public one. */
export function restrictedRange(address: string): string | undefined {
  const parsed = ipaddr.process(address)
  const range = parsed.range()
  // NAT64 reaches whatever IPv4 address is in its last four bytes.
  if (range === 'rfc6052' && parsed.match(ipaddr.parseCIDR('64:ff9b::/96'))) {
    return restrictedRange(parsed.toByteArray().slice(12).join('.'))
  }
  if (range !== 'unicast') return range
  return parsed.kind() === 'ipv6' && !parsed.match(ipaddr.parseCIDR('2000::/3')) ? 'reserved' : undefined
}

/** Whether an entry of `allowPrivate` (a host, an address or a CIDR range, the first two with an optional port) covers this. */
export function isAllowed(url: URL, address: string, entries: readonly string[]): boolean {
  const parsed = ipaddr.process(address)
  const port = url.port || (url.protocol === 'https:' ? '443' : '80')
  return entries.some((entry) => {
    if (ipaddr.isValidCIDR(entry)) {
      const range = ipaddr.parseCIDR(entry)
      return range[0].kind() === parsed.kind() && parsed.match(range)
    }
    const [, name = entry, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? []
    const host = withoutBrackets(name.toLowerCase())
    const isSameAddress = ipaddr.isValid(host) && ipaddr.process(host).toString() === parsed.toString()
    return onlyPort === port && (host === url.hostname || isSameAddress)
  })
}

export function withoutBrackets(host: string): string {
  return host.replace(/^\[|\]$/g, '')
}
