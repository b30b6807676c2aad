// Prints what linux_system_info would give for the folder in the argument. Exits 2 when the result is partial.

import { resolve } from 'node:path'
import { collectSystemInfo } from './src/collect.ts'
import { SystemInfo } from './src/schema.ts'

if (process.platform === 'linux') {
  const info = SystemInfo.parse(await collectSystemInfo(resolve(process.argv[2] ?? '.')))
  console.log(JSON.stringify(info, null, 2))
  if (info.status === 'partial') process.exitCode = 2
} else {
  console.error(`Nothing to check: linux_system_info is not offered on ${process.platform}.`)
}
