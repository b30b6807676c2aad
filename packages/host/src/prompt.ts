import { type Context, Service } from 'cordis'
import type { Agent } from './agent/agent.ts'
import type { Message } from './messages.ts'
import { type Dispose, Registry } from './registry.ts'

/**
 * Gives a piece of the system text, or nothing. It is asked once for each session and after a reset, not for each step.
 * `tools` are the names that the agent may call: mention no other.
 */
export type PromptSection = (
  agent: Agent,
  tools: ReadonlySet<string>,
) => string | undefined | Promise<string | undefined>

/** Gives made-up turns that show a model what to do. It is asked as often as a section is. */
export type ExampleSource = (agent: Agent) => Message[]

/** `ctx.prompt`: the system text, and the examples after it. */
export class Prompt extends Service {
  private readonly sections = new Registry<PromptSection>()
  private readonly sources = new Registry<ExampleSource>()

  constructor(ctx: Context) {
    super(ctx, 'prompt')
  }

  /** Adds a section, after those of earlier rows. */
  section(section: PromptSection): Dispose {
    return this.sections.add(this.ctx, section)
  }

  /** Adds turns that each request has before the conversation. They are no part of the transcript. */
  examples(source: ExampleSource): Dispose {
    return this.sources.add(this.ctx, source)
  }

  /** @internal */
  async build(agent: Agent, tools: ReadonlySet<string>, instructions: string) {
    const examples = this.sources.items.flatMap((source) => source(agent))
    // Examples take place elsewhere. Without the folder before them, one cached prefix serves every folder.
    const folder = examples.length > 0 ? '' : `Working folder: ${agent.session.header.cwd}\n`
    const place = `${folder}Platform: ${process.platform}`
    const sections = await Promise.all(
      this.sections.items.map(async (section) => {
        try {
          return (await section(agent, tools))?.trim()
        } catch (cause) {
          throw new Error(this.sections.blame(section, 'prompt section', cause), { cause })
        }
      }),
    )
    const system = [instructions, place, ...sections].filter(Boolean).join('\n\n')
    return { system, examples: examples.length > 0 ? examples : undefined }
  }
}
