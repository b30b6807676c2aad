import type { Extra, Gpu } from '../extra.ts'

const VERSION = '3.22.3'

/** The prebuilt llama.cpp packages of each machine. Apple silicon has one for its CPU and GPU alike. */
const BUILDS: Record<string, Partial<Record<'cpu' | Gpu, string[]>>> = {
  'linux-x64': { cpu: ['linux-x64'], cuda: ['linux-x64-cuda', 'linux-x64-cuda-ext'], vulkan: ['linux-x64-vulkan'] },
  'linux-arm64': { cpu: ['linux-arm64'] },
  'linux-arm': { cpu: ['linux-armv7l'] },
  'linux-riscv64': { cpu: ['linux-riscv64'] },
  'darwin-arm64': { cpu: ['mac-arm64-metal'], metal: [] },
  'darwin-x64': { cpu: ['mac-x64'] },
  'win32-x64': { cpu: ['win-x64'], cuda: ['win-x64-cuda', 'win-x64-cuda-ext'], vulkan: ['win-x64-vulkan'] },
  'win32-arm64': { cpu: ['win-arm64'] },
}

export const local: Extra = {
  about: 'the runtime for local models',
  megabytes: 91,
  omitOptional: true,
  packages({ gpu }) {
    const machine = `${process.platform}-${process.arch}`
    const builds = BUILDS[machine] ?? {}
    const forGpu = gpu ? builds[gpu] : []
    if (!builds.cpu || !forGpu) {
      const advice = builds.cpu ? `It has: ${Object.keys(builds).join(', ')}.` : 'Use a model server, such as Ollama.'
      throw new Error(`node-llama-cpp has no ${gpu ?? 'cpu'} build for ${machine}. ${advice}`)
    }
    const binaries = [...builds.cpu, ...forGpu].map((build) => `@node-llama-cpp/${build}`)
    return Object.fromEntries(['node-llama-cpp', ...binaries].map((name) => [name, VERSION]))
  },
}
