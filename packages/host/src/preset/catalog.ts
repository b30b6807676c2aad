/** A built-in plugin, known without loading it. */
export interface CatalogEntry {
  /** The package name that a row gives. */
  name: string
  /** Every tool that it can register. */
  tools: readonly string[]
  load(): Promise<unknown>
}

/** What ships with the product. The host names none of it. */
export interface Catalog {
  plugins: readonly CatalogEntry[]
  presetsFolder: string
  defaultPreset: string
  /** The modules that outside plugins get from the running host, by the name that they import. */
  loadSharedModules(): Promise<Record<string, unknown>>
}
