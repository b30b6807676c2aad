import type { Extra } from '../extra.ts'

export const local: Extra = {
  about: 'the runtime for local models',
  megabytes: 91,
  packages: () => ({ 'node-llama-cpp': '3.22.3' }),
}
