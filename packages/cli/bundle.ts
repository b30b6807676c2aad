export const entries = { 'smoke-runner': 'packages/cli/src/plugins/smoke-runner.ts' }
