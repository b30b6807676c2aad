import { createHash } from 'node:crypto'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import type { ModelRequest } from '@tackle/host'
import { ownCommand } from '@tackle/plumbing'
import { chooseGguf } from './pull/choose.ts'
import { planPull, pull } from './pull/pull.ts'
import { folderRepo } from './pull/repo.ts'
import type { ModelStore } from './store.ts'

/** The GGUF in a model's folder. Safetensors are converted into the store, once for each state of the files. */
export async function ggufOfFolder(folder: string, store: ModelStore, { signal, warn }: ModelRequest): Promise<string> {
  const repo = folderRepo(folder, signal)
  const [gguf] = chooseGguf(repo)?.files ?? []
  if (gguf) return join(folder, gguf.path)

  const stamps = repo.files.map(({ path, size }) => [path, size, statSync(join(folder, path)).mtimeMs])
  const stamp = createHash('sha256')
    .update(JSON.stringify([folder, stamps]))
    .digest('hex')
    .slice(0, 8)
  const name = `converted/${repo.name.replace(/[^\w.-]|^\W/g, '_')}-${stamp}`
  let stored = store.find({ repo: name, quant: undefined })
  if (!stored) {
    const plan = await planPull(repo, undefined)
    warn(`Converting ${folder} once, into ${store.folder}. "${ownCommand()} models rm ${name}" removes the copy.`)
    stored = await pull({ ...plan, record: { ...plan.record, repo: name } }, store, () => {})
  }
  return join(stored.folder, stored.file)
}
