// On Node 20 a thread does not inherit tsx's loader. The bundle has no use for this file.

import { register } from 'tsx/esm/api'

register()
await import('./worker.ts')
