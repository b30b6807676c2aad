import { installExtra } from '@tackle/extras'
import { ConfigError } from '@tackle/host'
import {
  formatSize,
  type HubReference,
  hubRepo,
  MissingDownload,
  ModelStore,
  namedModelOf,
  type PullPlan,
  planPull,
  pull,
} from '@tackle/model-local/manage'
import { stripControls } from '@tackle/text'
import { agentOptions, type Flags, withAgent } from './flags.ts'
import { report } from './output.ts'
import { Dialogue } from './setup/dialogue.ts'

export interface DownloadOptions {
  /** The user has said yes already, with --download. */
  isWanted: boolean | undefined
  signal: AbortSignal
  /** One that is open already, since only one can read the terminal. */
  dialogue?: Dialogue | undefined
}

/** Only an agent knows which model the flags come to, and whose provider that is. Other faults are left to the command. */
export async function fetchMissing(flags: Flags, signal: AbortSignal): Promise<void> {
  try {
    await withAgent({ ...agentOptions(flags), throwaway: true, onWarning() {} }, (agent) => agent.checkModel())
  } catch (error) {
    if (error instanceof MissingDownload) await offerDownload(error, { isWanted: flags.download, signal })
  }
}

/** Fetches what a local model lacks, on --download or a yes at the terminal. */
export async function offerDownload(error: MissingDownload, options: DownloadOptions): Promise<void> {
  const { isWanted, signal, dialogue } = options
  const { home, needsRuntime, reference } = error
  if (!isWanted) {
    const missing = await withSize(error, signal)
    if (!(await confirm(missing.what, signal, dialogue))) throw missing
  }
  const plan = reference && (await planFor(reference, signal))
  if (needsRuntime) await installExtra('local', home, { onProgress: report, signal })
  if (plan) await pullWithProgress(plan, new ModelStore(home))
}

export async function planFor({ repo, quant }: HubReference, signal: AbortSignal): Promise<PullPlan> {
  return planPull(await hubRepo(repo, signal), quant)
}

export async function pullWithProgress(plan: PullPlan, store: ModelStore): Promise<void> {
  const { record, downloadBytes, isConverted } = plan
  const result = isConverted ? `, converted to ${formatSize(record.size)} as it arrives` : ''
  report(`Pulling ${record.repo} (${record.quant}): ${describe(plan)}${result}.`)
  const { isTTY } = process.stderr
  // A log gets a line for each tenth, and a terminal one line that is rewritten.
  const steps = isTTY ? 100 : 10
  let shown = -1
  try {
    await pull(plan, store, (bytes) => {
      const step = Math.floor((bytes / downloadBytes) * steps)
      if (step === shown) return
      shown = step
      const line = `${Math.floor((bytes / downloadBytes) * 100)}% of ${formatSize(downloadBytes)}`
      process.stderr.write(isTTY ? `\r${line}` : `${line}\n`)
    })
  } finally {
    if (isTTY && shown >= 0) process.stderr.write('\n')
  }
}

function describe({ downloadBytes, record }: PullPlan): string {
  return `${formatSize(downloadBytes)}, licence ${stripControls(record.licence ?? 'not stated')}`
}

/** Only the hub knows the size of a model that has no short name. */
async function withSize(missing: MissingDownload, signal: AbortSignal): Promise<MissingDownload> {
  const { home, needsRuntime, reference } = missing
  if (!reference || namedModelOf(reference.repo)) return missing
  try {
    return new MissingDownload(home, needsRuntime, reference, describe(await planFor(reference, signal)))
  } catch (error) {
    if (error instanceof ConfigError || signal.aborted) throw error
    return missing
  }
}

async function confirm(what: string, signal: AbortSignal, open: Dialogue | undefined): Promise<boolean> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) return false
  const dialogue = open ?? new Dialogue(signal)
  try {
    return /^(y|yes|是)$/i.test(await dialogue.ask(`Download ${what}? (y/N)`))
  } finally {
    if (!open) dialogue.close()
  }
}
