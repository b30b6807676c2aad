import type { Finding } from './finding.ts'
import { malformed, type Rule, type Rules } from './rules.ts'

interface HostRule extends Rule {
  /** Undefined for `*`. */
  name: string | undefined
  port: string | undefined
  subdomainsOnly: boolean
}

const HOST_RULE = /^(\*\.)?([\p{L}\p{N}_][\p{L}\p{N}_.-]*|\[[\da-f:.]+\])(?::(\d+))?$/iu

export function hostJudge(rules: Rules): (address: string) => Finding | undefined {
  const allow = rules.allow.map(parseRule)
  const deny = rules.deny.map(parseRule)
  return (address) => {
    const action = `fetch ${address}`
    const url = URL.canParse(address) ? new URL(address) : undefined
    if (!url?.hostname) return { kind: 'ask', action: `${action}, which names no host` }
    const name = nameOf(url)
    const port = url.port || (url.protocol === 'http:' ? '80' : '443')
    const matches = (rule: HostRule, withSubdomains: boolean) => {
      if (rule.port !== undefined && rule.port !== port) return false
      if (rule.name === undefined) return true
      return name === rule.name ? !rule.subdomainsOnly : withSubdomains && name.endsWith(`.${rule.name}`)
    }
    const rule = deny.find((candidate) => matches(candidate, true))
    if (rule) return { kind: 'deny', action, rule }
    if (allow.some((candidate) => matches(candidate, candidate.subdomainsOnly))) return undefined
    const target = url.port ? `${name}:${url.port}` : name
    return { kind: 'ask', action: `fetch from a new host, ${target}: ${url.href}`, grant: { kind: 'host', target } }
  }
}

function parseRule(rule: Rule): HostRule {
  if (rule.text === '*') return { ...rule, name: undefined, port: undefined, subdomainsOnly: false }
  const [, wildcard, host, port] = HOST_RULE.exec(rule.text) ?? []
  if (host === undefined || !URL.canParse(`http://${host}`)) {
    throw malformed(rule, 'is not a host. Write example.com, *.example.com or localhost:3000, with no scheme or path.')
  }
  return { ...rule, name: nameOf(new URL(`http://${host}`)), port, subdomainsOnly: wildcard !== undefined }
}

/** URL has already settled case, international names and the many ways to write an IP address. */
function nameOf({ hostname }: URL): string {
  return hostname.replace(/\.$/, '')
}
