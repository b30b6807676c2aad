import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { catalog } from '@tackle/catalog'
import { ConfigError } from '@tackle/host'
import {
  fileOfPreset,
  findDefaultPreset,
  findPreset,
  findUserPreset,
  isTrustedPreset,
  type PresetPlaces,
  placesOf,
  presetName,
  projectPresetPaths,
  type ResolvedPreset,
  type RowTrial,
  resolvePreset,
  trustPreset,
  tryPreset,
} from '@tackle/host/internal'
import { makePrivateFolder } from '@tackle/plumbing'
import { decode, detectEncoding, loadEncoder } from '@tackle/text'
import type { Flags } from '../flags.ts'
import { printWarning } from '../output.ts'

export type TargetFlags = Pick<Flags, 'preset' | 'cwd'> & { project?: boolean }

/** The preset file that a command edits. It may not exist yet. */
export class Target {
  readonly file: string
  readonly places: PresetPlaces
  readonly text: string
  private readonly cwd: string
  private readonly bytes: Buffer | undefined
  private readonly isProjects: boolean
  private readonly isDefault: boolean
  private isTrusted = false

  private constructor(flags: TargetFlags) {
    const { home, cwd } = placesOf(flags)
    this.cwd = cwd
    this.places = { home, catalog }
    this.isProjects = flags.project === true
    this.isDefault = !flags.project && flags.preset === undefined
    const { file, parent } = flags.project ? projectFile(cwd) : ownFile(flags.preset, this.places)
    this.file = file
    this.bytes = existsSync(file) ? readFileSync(file) : undefined
    this.text = this.bytes ? decode(this.bytes).text : `extends: ${parent}\n`
  }

  static async open(flags: TargetFlags): Promise<Target> {
    const target = new Target(flags)
    target.isTrusted = await isTrustedPreset(target.file, target.places)
    return target
  }

  /** Nothing of such a preset may run. */
  get isUntrusted(): boolean {
    return this.isProjects && !this.isTrusted
  }

  resolve(text = this.text): ResolvedPreset {
    const draft = { file: this.file, text }
    return resolvePreset(this.file, { ...this.places, draft, mayRunJs: () => !this.isUntrusted })
  }

  /** Starts the preset as `text` would have it. Of an untrusted one, just the rows `ids` start, beside the default's. */
  try(text: string, ids: string[] = []): Promise<RowTrial[]> {
    const preset = this.resolve(text)
    if (!this.isUntrusted) return tryPreset(preset, this.places, this.cwd)
    const usual = resolvePreset(fileOfPreset(catalog.defaultPreset, catalog), this.places)
    const rows = [
      ...usual.rows.filter(({ id }) => !ids.includes(id)),
      ...preset.rows.filter(({ id }) => ids.includes(id)),
    ]
    return tryPreset({ ...usual, rows }, this.places, this.cwd)
  }

  /** Saves in the file's own encoding, and renews a trust that was valid. */
  async save(text: string): Promise<void> {
    if (text !== this.text || !this.bytes) this.write(await this.encode(text))
    if (this.isTrusted) await trustPreset(this.file, this.places)
    if (this.isDefault) await this.warnIfOverridden()
  }

  private async warnIfOverridden(): Promise<void> {
    // A project's preset that has changed cannot start at all, and says so itself.
    const inUse = await findDefaultPreset(this.places, { cwd: this.cwd, warn() {} }).catch(() => this.file)
    if (resolvePreset(inUse, this.places).files.includes(this.file)) return
    printWarning(
      `In this folder ${inUse} is used, which does not extend ${this.file}. To change that one, add --project.`,
    )
  }

  private async encode(text: string): Promise<Buffer> {
    if (!this.bytes) return Buffer.from(text)
    const fault = (problem: string) => new ConfigError(`${problem} Nothing was changed.`, { where: this.file })
    if (!readFileSync(this.file).equals(this.bytes)) throw fault('the file was saved meanwhile. Try again.')
    const { encoding, bomLength } = detectEncoding(this.bytes)
    const encode = await loadEncoder(encoding)
    if (!encode(this.text).equals(this.bytes.subarray(bomLength))) {
      throw fault(`the file has bytes that are not ${encoding}, which an edit would alter. Save it as UTF-8.`)
    }
    return Buffer.concat([this.bytes.subarray(0, bomLength), encode(text)])
  }

  private write(bytes: Buffer): void {
    makePrivateFolder(this.places.home)
    mkdirSync(dirname(this.file), { recursive: true })
    const real = this.bytes ? realpathSync(this.file) : this.file
    const temporary = `${real}.${process.pid}.tmp`
    try {
      writeFileSync(temporary, bytes, { flush: true, mode: this.bytes ? 0o600 : 0o666 })
      if (this.bytes) chmodSync(temporary, statSync(real).mode)
      renameSync(temporary, real)
    } finally {
      rmSync(temporary, { force: true })
    }
  }
}

/** The nearest that exists, else a new one at the root of the repository. */
function projectFile(cwd: string): { file: string; parent: string } {
  const paths = projectPresetPaths(cwd)
  return { file: paths.find((path) => existsSync(path)) ?? paths.at(-1) ?? '', parent: catalog.defaultPreset }
}

/** In place of a built-in preset, the user's own of that name, which extends it. */
function ownFile(reference: string | undefined, places: PresetPlaces): { file: string; parent: string } {
  const found = reference === undefined ? findUserPreset(places) : findPreset(reference, places)
  const name = presetName(found, catalog)
  return { file: name === found ? found : join(places.home, 'presets', `${name}.yml`), parent: name }
}
