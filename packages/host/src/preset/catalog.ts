/**
 * How the values that two parents of a preset give for a config key combine, so that neither lifts the other's limit.
 * `true` or `false`: that value wins. `both`: the lists add up. `always-both`: they do so in a patch too, as under
 * `deny`. `same`: the values have to agree.
 */
export type CombineRule = boolean | 'both' | 'always-both' | 'same'

/** A built-in plugin, known without loading it. */
export interface CatalogEntry {
  /** The package name that a row gives. */
  name: string
  /** Every tool that it can register. */
  tools: readonly string[]
  /** Marks a plugin that limits the agent, and gives the rule for each config key that holds a limit. */
  limits?: Record<string, CombineRule>
  /** The extra that it cannot work without. */
  extra?: string
  load(): Promise<unknown>
}

export type NameKind = 'row' | 'tool' | 'command' | 'preset'

/** What ships with the product. The host names none of it. */
export interface Catalog {
  plugins: readonly CatalogEntry[]
  presetsFolder: string
  defaultPreset: string
  /** The default in its place, by the provider of the model. */
  providerPresets: Record<string, string>
  /** The names that tackle has had from its first release. A user may have taken any other first, and keeps it. */
  reservedNames: Record<NameKind, readonly string[]>
  /** The project files that run code, beside its preset, and so need `tackle trust`. */
  projectFiles: readonly string[]
  /** The modules that outside plugins get from the running host, by the name that they import. */
  loadSharedModules(): Promise<Record<string, unknown>>
  /** More such modules, each loaded only for a plugin that imports it. */
  libraries: Record<string, () => Promise<unknown>>
}

export function builtInPlugin(catalog: Catalog, name: string): CatalogEntry | undefined {
  return catalog.plugins.find((plugin) => plugin.name === name)
}
