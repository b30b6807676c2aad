import { posix } from 'node:path'
import { ConfigError } from '@tackle/host'
import type { RepoFile } from './repo.ts'

const PREFERRED_QUANTS = ['Q4_K_M', 'Q4_0', 'Q5_K_M', 'Q8_0']
const PART = /-\d{5}-of-\d{5}(?=\.gguf$)/i
const QUANT = /(?:^|[-._])((?:UD-)?[IT]?Q\d\w*|B?F16|FP16|F32|MXFP4)(?=[-.])/i

/** One model of a repo. A large one is split over several files. */
interface GgufChoice {
  quant: string
  files: RepoFile[]
}

/** The GGUF with that quantisation, or a usual one. Undefined when the repo has no GGUF at all. */
export function chooseGguf(repo: { name: string; files: RepoFile[] }, quant?: string): GgufChoice | undefined {
  const models = new Map<string, GgufChoice>()
  for (const file of repo.files.toSorted((a, b) => a.path.localeCompare(b.path))) {
    const name = posix.basename(file.path)
    // These two are aids to a model, and no model themselves.
    if (!/\.gguf$/i.test(name) || /mmproj|imatrix/i.test(name)) continue
    const whole = file.path.replace(PART, '')
    const model = models.get(whole) ?? { quant: QUANT.exec(name)?.[1]?.toUpperCase() ?? 'GGUF', files: [] }
    model.files.push(file)
    models.set(whole, model)
  }
  const all = [...models.values()]
  if (all.length === 0 || (all.length === 1 && quant === undefined)) return all[0]
  for (const wanted of quant ? [quant.toUpperCase()] : PREFERRED_QUANTS) {
    const found = all.find((model) => model.quant === wanted)
    if (found) return found
  }
  const offered = [...new Set(all.map((model) => model.quant))].join(', ')
  const fault = quant ? `has no ${quant}` : 'has several models'
  throw new ConfigError(`${repo.name} ${fault}. Name one of these after a colon: ${offered}.`)
}
