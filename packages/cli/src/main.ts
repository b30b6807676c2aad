import { ConfigError } from '@tackle/host'
import { codeOf, messageOf } from '@tackle/host/internal'
import { CommanderError } from 'commander'
import { EXIT } from './exit.ts'
import { printError } from './output.ts'
import { runProgram } from './program.ts'

// A reader such as `head` may leave early, or the window may close. The run goes on, so that its session ends in good order.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE' && codeOf(error) !== 'EIO') throw error
  })
}

const code = await runProgram(process.argv.slice(2)).catch((error) => {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.usage
  printError(messageOf(error))
  if (process.argv.includes('--verbose')) console.error(error)
  return error instanceof ConfigError ? EXIT.usage : EXIT.failed
})

// A plugin's stray timer must not keep the process alive, but piped output has to drain first.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))))
process.exit(code)
