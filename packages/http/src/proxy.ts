type Environment = Record<string, string | undefined>

/** The proxy that the environment names for a URL. Loopback and the hosts in `NO_PROXY` go direct. */
export function proxyFor(url: URL, env: Environment = process.env): URL | undefined {
  if (isLoopback(url.hostname)) return undefined
  const scheme = url.protocol === 'https:' ? 'https' : 'http'
  const names = [`${scheme}_proxy`, `${scheme.toUpperCase()}_PROXY`, 'all_proxy', 'ALL_PROXY']
  const name = names.find((candidate) => env[candidate]?.trim())
  const value = name && env[name]?.trim()
  if (!value) return undefined
  const exemptions = (env.no_proxy || env.NO_PROXY || '').toLowerCase().split(/[\s,]+/)
  if (exemptions.some((entry) => isExempt(url, entry))) return undefined

  const address = value.includes('://') ? value : `http://${value}`
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address)
  // The value may hold a password, so it is not shown.
  throw new Error(`${name} is not the URL of an HTTP proxy. Set it to http://HOST:PORT, or add the host to NO_PROXY`)
}

function isLoopback(hostname: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname)
}

function isExempt(url: URL, entry: string): boolean {
  if (entry === '*') return true
  if (entry.includes('/')) return isInRange(url.hostname, entry)
  if (url.hostname === `[${entry}]`) return true
  const [, host, port] = /^\*?\.?(.+?)(?::(\d+))?$/.exec(entry) ?? []
  if (!host || (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80')))) return false
  return url.hostname === host || url.hostname.endsWith(`.${host}`)
}

/** Whether a host is an IPv4 address in a range such as 10.0.0.0/8. */
function isInRange(hostname: string, range: string): boolean {
  const [start = '', bits] = range.split('/')
  const networkOf = (address: string) => {
    if (!/^\d+(\.\d+){3}$/.test(address)) return Number.NaN
    const value = address.split('.').reduce((sum, byte) => sum * 256 + Number(byte), 0)
    return Math.floor(value / 2 ** (32 - Number(bits)))
  }
  return networkOf(hostname) === networkOf(start)
}
