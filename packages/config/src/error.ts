/** A fault in a preset, a config file or an option. The message gives the cause and the fix; `where` is `file:line`. */
export class ConfigError extends Error {
  override name = 'ConfigError'
  readonly where: string | undefined

  constructor(message: string, options: ErrorOptions & { where?: string | undefined } = {}) {
    super(options.where ? `${options.where}: ${message}` : message, options)
    this.where = options.where
  }
}
