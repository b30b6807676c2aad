import { existsSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readConfigText } from '@tackle/config'
import { makePrivateFolder, tryParseJson } from '@tackle/plumbing'
import * as z from 'zod'

const FORMAT_VERSION = 1

const Grant = z.lazy(() =>
  z.strictObject({
    kind: z.enum(['command', 'rule', 'read', 'write', 'host', 'tool']),
    target: z.string(),
  }),
)
const Stored = z.lazy(() =>
  z.strictObject({ version: z.literal(FORMAT_VERSION), folders: z.record(z.string(), z.array(Grant)) }),
)

/** A remembered yes to exactly one command, file, host or tool. Only the target of a `rule` is a pattern. */
export type Grant = z.output<typeof Grant>

/** The "always" answers, by the real path of their working folder. */
export function readGrants(home: string): Record<string, Grant[]> {
  const file = fileIn(home)
  if (!existsSync(file)) return {}
  const parsed = Stored.safeParse(tryParseJson(readConfigText(file)))
  if (parsed.success) return parsed.data.folders
  throw new Error(`${file} is damaged, or from a newer tackle. Mend it, or delete it.`)
}

/** Replaces one folder's answers with what `change` makes of them. */
export function changeGrants(home: string, folder: string, change: (grants: Grant[]) => Grant[]): void {
  const folders = readGrants(home)
  folders[folder] = change(folders[folder] ?? [])
  if (folders[folder].length === 0) delete folders[folder]
  makePrivateFolder(home)
  const draft = `${fileIn(home)}.${process.pid}.tmp`
  writeFileSync(draft, `${JSON.stringify({ version: FORMAT_VERSION, folders }, null, 2)}\n`, { mode: 0o600 })
  renameSync(draft, fileIn(home))
}

export function includesGrant(grants: Grant[], { kind, target }: Grant): boolean {
  return grants.some((grant) => grant.kind === kind && grant.target === target)
}

function fileIn(home: string): string {
  return join(home, 'approvals.json')
}
