import type { Guard, GuardedCall, Tool, Verdict } from '@tackle/host'
import type { CommandJudge } from './command/judge.ts'
import type { Finding } from './finding.ts'
import type { Grants } from './grants.ts'
import type { PathJudge } from './paths.ts'
import { type Grant, includesGrant } from './store.ts'

interface Judges {
  paths: PathJudge
  host(url: string): Finding | undefined
  tool(tool: Tool): Finding | undefined
  command(): Promise<CommandJudge>
}

type Ask = Finding & { kind: 'ask' }

/** Judges a call by the access that it declares, and by its tool's name. */
export function approvalGuard(judges: Judges, grants: Grants): Guard {
  return async (call) => {
    const findings = (await examine(call, judges, grants)).filter((finding) => finding !== undefined)
    const denial = findings.find((finding) => finding.kind === 'deny')
    if (denial) return refuse(call, denial)

    const asks = findings
      .filter((finding) => finding.kind === 'ask')
      .filter(({ grant }) => !(grant && includesGrant(grants.of(call.agent), grant)))
    return asks.length > 0 ? question(call, asks, grants) : undefined
  }
}

async function examine(call: GuardedCall, judges: Judges, grants: Grants): Promise<(Finding | undefined)[]> {
  const { name, tool, agent } = call
  const { read = [], write = [], command, sandboxed = false, url, opaque } = call.access ?? {}
  const findings = [
    judges.tool(tool),
    ...read.map((path) => judges.paths.judge(path, 'read', agent.session)),
    ...write.map((path) => judges.paths.judge(path, 'write', agent.session)),
  ]
  if (command !== undefined) findings.push((await judges.command())(command, { sandboxed, grants: grants.of(agent) }))
  if (url !== undefined) findings.push(judges.host(url))
  if (opaque) {
    const action = 'act through another program, with effects that cannot be seen in advance'
    findings.push({ kind: 'ask', action, grant: { kind: 'tool', target: name } })
  }
  return findings
}

function question({ name, agent }: GuardedCall, asks: Ask[], grants: Grants): Verdict {
  const reason = [...new Set(asks.map(({ action }) => `${name} wants to ${action}`))].join('\n')
  const sensitive = asks.some((ask) => ask.sensitive)
  const exact = asks.flatMap(({ grant }) => grant ?? [])
  if (exact.length < asks.length) return { kind: 'ask', reason, sensitive }

  const rules = (asks.length === 1 && asks[0]?.widerRules) || []
  const wider = rules.map((target): Grant => ({ kind: 'rule', target }))
  return {
    kind: 'ask',
    reason,
    sensitive,
    remember: (scope) => grants.add(agent, exact, scope),
    ...(rules.length > 0 && { wider: { rules, remember: (scope) => grants.add(agent, wider, scope) } }),
  }
}

function refuse({ name }: GuardedCall, { action, rule }: Finding & { kind: 'deny' }): Verdict {
  const cause = `The deny rule ${JSON.stringify(rule.text)} (${rule.where}) forbids ${name} to ${action}`
  return { kind: 'deny', reason: `${cause}\nDo not try another way to the same effect. Tell the user if it is needed.` }
}
