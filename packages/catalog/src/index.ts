export { catalog, productRoot } from './catalog.ts'
export { DEMO_PROMPT, demoOptions } from './demo.ts'
export { loadHarness, openAgent } from './embed.ts'
export { listPresets, type PresetSummary } from './presets.ts'
