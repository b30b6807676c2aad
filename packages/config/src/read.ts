import { readFileSync, statSync } from 'node:fs'
import { codeOf, messageOf } from '@tackle/plumbing'
import { decode } from '@tackle/text'
import { ConfigError } from './error.ts'

const MAX_CONFIG_BYTES = 1024 * 1024

/** The text of a preset, policy or config file in any encoding, with LF line ends. */
export function readConfigText(file: string): string {
  return decode(readBytes(file)).text.replace(/\r\n?/g, '\n')
}

function readBytes(file: string): Buffer {
  const fault = (message: string, cause?: unknown) => new ConfigError(message, { where: file, cause })
  try {
    const stats = statSync(file)
    if (!stats.isFile()) throw fault('this is not a regular file. Give the path of the file itself.')
    if (stats.size > MAX_CONFIG_BYTES) throw fault('the file is over 1 MB, the limit for config. Is it the right file?')
    return readFileSync(file)
  } catch (error) {
    if (error instanceof ConfigError) throw error
    if (codeOf(error) === 'ENOENT') throw fault('there is no such file. Check the path.', error)
    throw fault(`the file cannot be read (${messageOf(error)}). Check its permissions.`, error)
  }
}
