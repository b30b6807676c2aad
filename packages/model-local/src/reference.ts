import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { ConfigError } from '@tackle/host'
import { expandTilde } from '@tackle/plumbing'
import { didYouMean } from '@tackle/text'

/** A model on the hub. */
export interface HubReference {
  /** As the user gave it. */
  name: string
  repo: string
  quant: string | undefined
}

export const DEFAULT_MODEL = 'smollm2'

/** The models that have a short name, with what can be said of them before the hub is asked. */
const NAMED_MODELS = [
  { name: DEFAULT_MODEL, repo: 'HuggingFaceTB/SmolLM2-1.7B-Instruct', bytes: 3.42e9, licence: 'apache-2.0' },
  { name: 'smollm2-360m', repo: 'HuggingFaceTB/SmolLM2-360M-Instruct', bytes: 724e6, licence: 'apache-2.0' },
  { name: 'smollm2-135m', repo: 'HuggingFaceTB/SmolLM2-135M-Instruct', bytes: 269e6, licence: 'apache-2.0' },
]

/** Finds one by its short name or its repo. */
export function namedModelOf(given: string): (typeof NAMED_MODELS)[number] | undefined {
  return NAMED_MODELS.find(({ name, repo }) => [name, repo.toLowerCase()].includes(given.toLowerCase()))
}

export function parseHubReference(name: string): HubReference {
  const [, given = '', quant] = /^(.*?)(?::([\w.-]+))?$/.exec(name) ?? []
  const repo = namedModelOf(given)?.repo ?? given
  if (/^\w[\w.-]*\/\w[\w.-]*$/.test(repo)) return { name, repo, quant }
  const names = NAMED_MODELS.map((model) => model.name)
  const forms = 'Others are given as OWNER/REPO[:QUANT], and a file or folder by its path.'
  throw new ConfigError(`there is no local model "${name}". ${didYouMean(given, names)} ${forms}`)
}

/** The file or folder that a model's name stands for. A name that can only be a path has to exist. */
export function pathOfModel(name: string): string | undefined {
  // A project's folder must not take the place of a model that is asked for by name.
  if (namedModelOf(name)) return undefined
  const path = resolve(expandTilde(name))
  if (existsSync(path)) return path
  if (!/^[./\\~]|^[a-z]:[\\/]|\.gguf$/i.test(name)) return undefined
  throw new ConfigError(`the model ${path} does not exist. Give a path as local/./FILE.gguf or local//FULL/PATH.gguf.`)
}
