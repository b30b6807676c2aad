import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { catalog, openAgent } from '@tackle/catalog'
import { childOf, plainValue } from '@tackle/config'
import { hasExtra } from '@tackle/extras'
import type { Agent, AgentOptions } from '@tackle/host'
import { findPreset, placesOf, readUserConfig, resolvePreset } from '@tackle/host/internal'
import { ModelStore, nameOf } from '@tackle/model-local/manage'
import { messageOf, ownCommand } from '@tackle/plumbing'
import { checkSandbox } from '@tackle/sandbox/check'
import { chooseShell } from '@tackle/tool-bash/choose'
import { chooseEngine } from '@tackle/tool-grep/engine'

/** A `note` is worth knowing, and stops nothing that the preset does. */
export interface Finding {
  check: string
  status: 'ok' | 'note' | 'fault'
  detail: string
}

type Outcome = string | { note: string }

/** Checks the install and the settings. It makes no request to a model. */
export async function diagnose(options: AgentOptions): Promise<Finding[]> {
  const { home } = placesOf(options)
  const findings: Finding[] = []
  async function check(name: string, run: () => Outcome | Promise<Outcome>): Promise<boolean> {
    try {
      const outcome = await run()
      const isFine = typeof outcome === 'string'
      findings.push({ check: name, status: isFine ? 'ok' : 'note', detail: isFine ? outcome : outcome.note })
      return true
    } catch (error) {
      findings.push({ check: name, status: 'fault', detail: messageOf(error) })
      return false
    }
  }

  await check('node', checkNode)
  await check('home', () => checkHome(home))
  const hasConfig = await check('config', () => checkConfig(home))

  let agent: Agent | undefined
  const warnings: string[] = []
  await check('preset', async () => {
    if (!hasConfig) return { note: 'not checked until the config is mended' }
    agent = await openAgent({ ...options, throwaway: true, onWarning: (text) => warnings.push(text) })
    return `${agent.harness.settings.preset}, with ${agent.wireSchemas().length} tools visible`
  })
  for (const note of warnings) await check('preset', () => ({ note }))
  await check('model', () => checkModel(agent))
  await agent?.close()

  const setting = (id: string, key: string) =>
    rowSetting(agent?.harness.settings.preset ?? options.preset ?? catalog.defaultPreset, home, id, key)
  await check('local', () => checkLocalModels(home))
  await check('grep', () => checkGrep(setting('tool-grep', 'engine')))
  await check('shell', () => chooseShell(setting('tool-bash', 'shell')).path)
  await check('sandbox', async () => {
    const sandbox = await checkSandbox()
    return sandbox.ok
      ? `bubblewrap starts (${sandbox.path})`
      : { note: `only for the preset sandboxed: ${sandbox.problem}` }
  })
  return findings
}

function checkNode(): Outcome {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major < 20 || (major === 20 && minor < 19))
    throw new Error(`${process.version} is too old. Install Node 20.19 or newer.`)
  try {
    new TextDecoder('gb18030')
  } catch {
    throw new Error(`${process.version} was built without full ICU, so it cannot read GBK. Install an official build.`)
  }
  return process.version
}

function checkHome(home: string): Outcome {
  let existing = home
  while (!existsSync(existing)) existing = dirname(existing)
  try {
    if (!statSync(existing).isDirectory()) throw new Error('not a folder')
    accessSync(existing, constants.W_OK)
  } catch {
    throw new Error(`${existing} is not a folder that you can write to. Set TACKLE_HOME to one that is.`)
  }
  if (existing !== home) return `${home} (made on first use)`
  return isOpenToOthers(home) ? { note: `other users can look into ${home}. Run: chmod 700 ${home}` } : home
}

function checkConfig(home: string): Outcome {
  const { file, providers } = readUserConfig(home)
  if (!existsSync(file)) return 'none, which is fine'
  const hasKey = [...providers.values()].some(({ apiKey }) => apiKey)
  if (hasKey && isOpenToOthers(file))
    throw new Error(`${file} has a key that other users may read. Run: chmod 600 ${file}`)
  return file
}

function checkModel(agent: Agent | undefined): Outcome {
  if (!agent) return { note: 'not checked until the preset loads' }
  agent.checkModel()
  return `${agent.model?.label} (settings only; "${ownCommand()} setup" makes a test request)`
}

function checkLocalModels(home: string): Outcome {
  const names = new ModelStore(home).list().map((model) => `local/${nameOf(model)}`)
  if (names.length === 0)
    return `no model is pulled. For one that needs no key: ${ownCommand()} setup --model local/smollm2`
  const pulled = names.join(', ')
  return hasExtra('local', home) ? pulled : { note: `${pulled}, but not the runtime. Run: ${ownCommand()} add local` }
}

async function checkGrep(setting: string | undefined): Promise<Outcome> {
  const engine = await chooseEngine(setting === 'ripgrep' || setting === 'builtin' ? setting : 'auto')
  if (engine.name === 'ripgrep') return `ripgrep ${engine.version} (${engine.path})`
  return setting === 'builtin'
    ? 'the built-in engine'
    : { note: 'no ripgrep runs here, so the slower built-in engine is used. Put rg on the PATH.' }
}

function rowSetting(preset: string, home: string, id: string, key: string): string | undefined {
  try {
    const { rows } = resolvePreset(findPreset(preset, { home, catalog }), { home, catalog })
    const node = childOf(rows.find((row) => row.id === id)?.config, key)
    return node && String(plainValue(node))
  } catch {
    // The preset's fault has its own finding, and the defaults are still worth checking.
    return undefined
  }
}

function isOpenToOthers(path: string): boolean {
  return process.platform !== 'win32' && (statSync(path).mode & 0o077) !== 0
}
