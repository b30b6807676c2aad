import type { Agent } from 'node:http'
import { HttpProxyAgent } from 'http-proxy-agent'
import { HttpsProxyAgent } from 'https-proxy-agent'

const agents = new Map<string, Agent>()

/** HTTPS is tunnelled, so the proxy sees only the host. */
export function proxyAgent(proxy: URL, isSecure: boolean): Agent {
  const key = `${isSecure} ${proxy.href}`
  const options = { keepAlive: true }
  const agent = agents.get(key) ?? (isSecure ? new HttpsProxyAgent(proxy, options) : new HttpProxyAgent(proxy, options))
  agents.set(key, agent)
  return agent
}
