import type { AgentOptions } from '@tackle/host'
import { fileOfPreset } from '@tackle/host/internal'
import { ownCommand } from '@tackle/plumbing'
import { catalog } from './catalog.ts'

export const DEMO_PROMPT = 'Show me round this machine and this folder.'

const steps = [
  {
    text: 'This is a demo: its steps are scripted and no model is involved. The tools are real, and they only read.',
    calls: [{ name: 'list_files' }],
  },
  ...(process.platform === 'linux'
    ? [{ text: 'And this is the machine.', calls: [{ name: 'linux_system_info' }] }]
    : []),
  {
    text: 'Now a search for headings and notes, in any encoding.',
    calls: [{ name: 'grep', args: { pattern: '^# |TODO|FIXME', head_limit: 8 } }],
  },
  {
    text: `That was a script, with no model. Run \`${ownCommand()} setup\` to connect one, and it will choose the calls itself.`,
  },
]

/** The options of an agent that gives the tour, whatever it is sent. */
export async function demoOptions(): Promise<AgentOptions> {
  const plugin = await import('@tackle/model-scripted')
  return {
    preset: fileOfPreset('readonly', catalog),
    plugins: [{ id: 'model-scripted', plugin, config: { steps, replay: true } }],
    model: plugin.SCRIPTED_MODEL,
    throwaway: true,
  }
}
