import type { Content } from '../messages.ts'
import type { Agent } from './agent.ts'

/** What waits to be told to the model, since nothing may come between a call and its result. */
export class Inbox {
  readonly notices: string[] = []
  readonly messages: Content[][] = []
  private readonly agent: Agent

  constructor(agent: Agent) {
    this.agent = agent
  }

  flushNotices(): void {
    for (const text of this.notices.splice(0)) this.agent.session.append({ type: 'notice', text })
  }

  async flush(signal: AbortSignal): Promise<void> {
    const { agent } = this
    this.flushNotices()
    for (let content = this.messages.shift(); content; content = this.messages.shift()) {
      await agent.mount.notify('turn/message', agent, content, signal)
      agent.session.append({ type: 'user', content })
    }
    this.flushNotices()
  }
}
