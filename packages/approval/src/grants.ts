import { existsSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Agent } from '@tackle/host'
import { readConfigText } from '@tackle/host/internal'
import { makePrivateFolder, messageOf, tryParseJson } from '@tackle/plumbing'
import * as z from 'zod'

const FORMAT_VERSION = 1

const Grant = z.strictObject({ kind: z.enum(['command', 'read', 'write', 'host', 'tool']), target: z.string() })
const Stored = z.strictObject({ version: z.literal(FORMAT_VERSION), folders: z.record(z.string(), z.array(Grant)) })

/** A remembered yes to exactly one command, file, host or tool. The target is never a pattern. */
export type Grant = z.output<typeof Grant>

/** The remembered answers: a session's in its state, and a folder's in `$TACKLE_HOME`. */
export class Grants {
  private readonly home: string
  private readonly file: string
  private readonly folder: string
  private hasWarned = false

  constructor(home: string, folder: string) {
    this.home = home
    this.file = join(home, 'approvals.json')
    this.folder = folder
  }

  has(agent: Agent, grant: Grant): boolean {
    return includes(ofSession(agent), grant) || includes(this.ofFolder(agent), grant)
  }

  add(agent: Agent, grants: Grant[], scope: 'session' | 'always'): void {
    try {
      if (scope === 'always') return void this.store(grants)
    } catch (error) {
      agent.warn(`The answer holds for this session only, since it could not be stored: ${messageOf(error)}`)
    }
    ofSession(agent).push(...grants)
  }

  /** Read afresh each time, so that an entry removed from the file is revoked at once. */
  private ofFolder(agent: Agent): Grant[] {
    try {
      return this.read().folders[this.folder] ?? []
    } catch (error) {
      if (!this.hasWarned) agent.warn(`The stored approvals are not used: ${messageOf(error)}`)
      this.hasWarned = true
      return []
    }
  }

  private read(): z.output<typeof Stored> {
    if (!existsSync(this.file)) return { version: FORMAT_VERSION, folders: {} }
    const parsed = Stored.safeParse(tryParseJson(readConfigText(this.file)))
    if (parsed.success) return parsed.data
    throw new Error(`${this.file} is damaged, or from a newer tackle. Mend it, or delete it.`)
  }

  private store(grants: Grant[]): void {
    const stored = this.read()
    const kept = stored.folders[this.folder] ?? []
    stored.folders[this.folder] = [...kept, ...grants.filter((grant) => !includes(kept, grant))]
    makePrivateFolder(this.home)
    const draft = `${this.file}.${process.pid}.tmp`
    writeFileSync(draft, `${JSON.stringify(stored, null, 2)}\n`, { mode: 0o600 })
    renameSync(draft, this.file)
  }
}

/** Subagents have the same user as their top session, and share its answers. */
function ofSession(agent: Agent): Grant[] {
  return agent.parent ? ofSession(agent.parent) : agent.session.state<Grant[]>('approval.grants', () => [])
}

function includes(grants: Grant[], { kind, target }: Grant): boolean {
  return grants.some((grant) => grant.kind === kind && grant.target === target)
}
