import type { Guard, GuardedCall, Verdict } from '@tackle/host'
import type { CommandJudge } from './command/judge.ts'
import type { Finding } from './finding.ts'
import type { Grant, Grants } from './grants.ts'
import type { PathJudge } from './paths.ts'

interface Judges {
  paths: PathJudge
  host(url: string): Finding | undefined
  command(): Promise<CommandJudge>
}

/** Judges a call by the access that it declares, and by nothing else. */
export function approvalGuard(judges: Judges, grants: Grants): Guard {
  return async (call) => {
    const isGranted = (grant: Grant) => grants.has(call.agent, grant)
    const findings = (await examine(call, judges, isGranted)).filter((finding) => finding !== undefined)
    const denial = findings.find((finding) => finding.kind === 'deny')
    if (denial) return refuse(call, denial)

    const asks = findings
      .filter((finding) => finding.kind === 'ask')
      .filter(({ grant }) => !(grant && isGranted(grant)))
    if (asks.length === 0) return undefined
    const offered = asks.flatMap(({ grant }) => grant ?? [])
    return {
      kind: 'ask',
      reason: [...new Set(asks.map(({ action }) => `${call.name} wants to ${action}`))].join('\n'),
      sensitive: asks.some(({ sensitive }) => sensitive),
      ...(offered.length === asks.length && { remember: (scope) => grants.add(call.agent, offered, scope) }),
    }
  }
}

async function examine(
  { name, access = {}, agent }: GuardedCall,
  judges: Judges,
  isGranted: (grant: Grant) => boolean,
): Promise<(Finding | undefined)[]> {
  const { read = [], write = [], command, sandboxed = false, url, opaque } = access
  const findings = [
    ...read.map((path) => judges.paths.judge(path, 'read', agent.session)),
    ...write.map((path) => judges.paths.judge(path, 'write', agent.session)),
  ]
  if (command !== undefined) findings.push((await judges.command())(command, { sandboxed, isGranted }))
  if (url !== undefined) findings.push(judges.host(url))
  if (opaque) {
    const action = 'act through another program, with effects that cannot be seen in advance'
    findings.push({ kind: 'ask', action, grant: { kind: 'tool', target: name } })
  }
  return findings
}

function refuse({ name }: GuardedCall, { action, rule }: Finding & { kind: 'deny' }): Verdict {
  const cause = `The deny rule ${JSON.stringify(rule.text)} (${rule.where}) forbids ${name} to ${action}`
  return { kind: 'deny', reason: `${cause}\nDo not try another way to the same effect. Tell the user if it is needed.` }
}
