import { findLookalike, locate, parseYaml, readConfigText, validateConfig } from '@tackle/config'
import { buildPolicy, type Policy } from '../policy.ts'
import { PolicySchema } from '../schema.ts'
import { keepPolicy } from './openclaw.ts'

/** Reads a policy file, which may be a whole openclaw.json. */
export async function readPolicyFile(file: string): Promise<{ policy: Policy; warnings: string[] }> {
  const text = readConfigText(file)
  const isJson = /\.json[5c]?$/i.test(file) || (!/\.ya?ml$/i.test(file) && /^\s*[{/]/.test(text))
  const root = isJson ? (await import('./json5.ts')).parseJson5(text, file) : parseYaml(text, file)
  // A full-width space or colon makes valid YAML whose rules look like a section to ignore.
  const lookalike = isJson ? undefined : findLookalike(text, file)
  if (lookalike) throw lookalike

  const warnings: string[] = []
  const restrictionsOf = keepPolicy(root, (warning) => warnings.push(warning))
  const config = validateConfig(PolicySchema, root, 'the policy')
  const policy = { ...buildPolicy(config, (...path) => locate(root, path)), restrictionsOf }
  if (!config.tools && policy.agents.size === 0 && restrictionsOf(undefined).length === 0) {
    warnings.push(`${file}: the file has nothing under "tools" or "agents.list", so it restricts nothing.`)
  }
  // What the agents inherit is judged once for each of them.
  return { policy, warnings: [...new Set(warnings)] }
}
