import ipaddr from 'ipaddr.js'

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
