import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ConfigError } from '@tackle/host'
import { ownCommand, tryParseJson } from '@tackle/plumbing'
import * as z from 'zod'
import { type HubReference, namedModelOf } from './reference.ts'

const RECORD_FILE = 'model.json'
const PARTIAL = '.partial'

const ModelRecord = z.object({
  version: z.literal(1),
  repo: z.string(),
  quant: z.string(),
  licence: z.string().optional(),
  /** The GGUF file to load, which is the first if there are several. */
  file: z.string(),
  size: z.number(),
})
export type ModelRecord = z.output<typeof ModelRecord>

export interface StoredModel extends ModelRecord {
  folder: string
}

/** `$TACKLE_HOME/models`. A model's folder gets its name only when it is whole, so none is ever half there. */
export class ModelStore {
  readonly folder: string
  /** The evaluated prompts that are kept between runs. */
  readonly prefixFolder: string

  constructor(home: string) {
    this.folder = join(home, 'models')
    this.prefixFolder = join(home, 'cache', 'prefixes')
  }

  list(): StoredModel[] {
    return this.folderNames().flatMap((name) => {
      const folder = join(this.folder, name)
      if (name.endsWith(PARTIAL) || !existsSync(join(folder, RECORD_FILE))) return []
      const { data } = ModelRecord.safeParse(tryParseJson(readFileSync(join(folder, RECORD_FILE), 'utf8')))
      return data && existsSync(join(folder, data.file)) ? [{ ...data, folder }] : []
    })
  }

  /** With no quantisation named, the largest that is there. */
  find({ repo, quant }: Omit<HubReference, 'name'>): StoredModel | undefined {
    const fits = (model: StoredModel) => folderName(model) === folderName({ repo, quant: quant ?? model.quant })
    return this.list()
      .filter(fits)
      .sort((a, b) => b.size - a.size)[0]
  }

  /** Where a model is put together. */
  partialFolder(record: ModelRecord): string {
    return join(this.folder, folderName(record) + PARTIAL)
  }

  commit(record: ModelRecord): StoredModel {
    const folder = join(this.folder, folderName(record))
    writeFileSync(join(this.partialFolder(record), RECORD_FILE), JSON.stringify(record))
    rmSync(folder, { recursive: true, force: true })
    renameSync(this.partialFolder(record), folder)
    return { ...record, folder }
  }

  /** Removes a model, whole or partly pulled, and the prompt cache. Gives the folders that it removed. */
  remove({ name, repo, quant }: HubReference): string[] {
    const start = folderName({ repo, quant: quant ?? '' })
    const fits = (folder: string) => (quant ? [start, start + PARTIAL].includes(folder) : folder.startsWith(start))
    const folders = this.folderNames()
      .filter(fits)
      .map((folder) => join(this.folder, folder))
    if (folders.length === 0)
      throw new ConfigError(`${name} has not been pulled. "${ownCommand()} models" lists what has.`)
    for (const folder of [...folders, this.prefixFolder]) rmSync(folder, { recursive: true, force: true })
    return folders
  }

  private folderNames(): string[] {
    return existsSync(this.folder) ? readdirSync(this.folder) : []
  }
}

/** What follows `local/` to choose this model. */
export function nameOf({ repo, quant }: ModelRecord): string {
  return `${namedModelOf(repo)?.name ?? repo}:${quant}`
}

function folderName({ repo, quant }: Pick<ModelRecord, 'repo' | 'quant'>): string {
  return `${repo.replace('/', '--')}@${quant}`.toLowerCase()
}
