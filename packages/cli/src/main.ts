import { ConfigError } from '@tackle/host'
import { codeOf, messageOf } from '@tackle/plumbing'
import { CommanderError } from 'commander'
import { containPlugins } from './containment.ts'
import { EXIT, endProcess } from './exit.ts'
import { printError, writeOut } from './output.ts'
import { runProgram } from './program.ts'

const isVerbose = process.argv.includes('--verbose')

// A reader such as `head` may leave early, or the window may close. The run goes on, so that its session ends in good order.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) === 'EPIPE' || codeOf(error) === 'EIO') return
    printError(`the output could not be written: ${messageOf(error)}`)
    endProcess(EXIT.failed)
  })
}

containPlugins(isVerbose)

void runProgram(process.argv.slice(2)).catch(report).then(exit)

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage
  printError(messageOf(error))
  if (isVerbose) console.error(error)
  return error instanceof ConfigError ? EXIT.usage : EXIT.failed
}

/** A plugin's stray timer must not keep the process alive, but piped output has to drain first. */
async function exit(code: number): Promise<void> {
  await new Promise((done) => writeOut('', done))
  await new Promise((done) => process.stderr.write('', done))
  endProcess(code)
}
