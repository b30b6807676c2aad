import { diagnose } from '../diagnose.ts'
import { EXIT } from '../exit.ts'
import { agentOptions, type Flags } from '../flags.ts'
import { print, printJson, table } from '../output.ts'

export async function doctor(flags: Flags): Promise<number> {
  const findings = await diagnose(agentOptions(flags))
  if (flags.json) printJson(findings)
  else print(table(findings.map(({ status, check, detail }) => [status, check, detail.replaceAll('\n', ' ')])))
  return findings.some(({ status }) => status === 'fault') ? EXIT.failed : EXIT.done
}
