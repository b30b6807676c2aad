import { type Context, Service } from 'cordis'
import type { Agent } from './agent/agent.ts'
import { type Dispose, Registry } from './registry.ts'

/**
 * Gives a piece of the system text, or nothing. It is asked once for each session and after a reset, not for each step.
 * `tools` are the names that the agent may call: mention no other.
 */
export type PromptSection = (
  agent: Agent,
  tools: ReadonlySet<string>,
) => string | undefined | Promise<string | undefined>

/** `ctx.prompt`: the system text. */
export class Prompt extends Service {
  private readonly sections = new Registry<PromptSection>()

  constructor(ctx: Context) {
    super(ctx, 'prompt')
  }

  /** Adds a section, after those of earlier rows. */
  section(section: PromptSection): Dispose {
    return this.sections.add(this.ctx, section)
  }

  /** @internal */
  async build(agent: Agent, tools: ReadonlySet<string>, instructions: string): Promise<string> {
    const place = `Working folder: ${agent.session.header.cwd}\nPlatform: ${process.platform}`
    const sections = await Promise.all(
      this.sections.items.map(async (section) => {
        try {
          return (await section(agent, tools))?.trim()
        } catch (cause) {
          throw new Error(this.sections.blame(section, 'prompt section', cause), { cause })
        }
      }),
    )
    return [instructions, place, ...sections].filter(Boolean).join('\n\n')
  }
}
