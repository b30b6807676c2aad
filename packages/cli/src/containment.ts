// A plugin runs in tackle's own process. These keep its mistakes from ending the user's work.

import { currentScope, handleStrayError } from '@tackle/host/internal'
import { EXIT, endProcess } from './exit.ts'
import { printError, printWarning } from './output.ts'

export function containPlugins(isVerbose: boolean): void {
  // Its debugging must not land in the answer or the JSON.
  for (const method of ['log', 'info', 'debug'] as const) console[method] = (...args) => console.error(...args)

  const onStray = (error: unknown) => {
    handleStrayError(error, printWarning)
    if (isVerbose) console.error(error)
  }
  process.on('uncaughtException', onStray).on('unhandledRejection', onStray)

  process.exit = (code) => {
    const call = `process.exit(${code ?? ''})`
    // As a throw it fails that one call, and the other sessions go on.
    if (currentScope()) throw new Error(`it called ${call}, which a plugin must not. Return a value, or throw.`)
    printError(`a plugin called ${call} before the work was finished.`)
    return endProcess(Number(code) || EXIT.failed)
  }

  process.on('beforeExit', () => {
    printError('a plugin is waiting for something that can never happen. Look for a promise that it does not settle.')
    endProcess(EXIT.failed)
  })
}
