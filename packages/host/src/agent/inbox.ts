import type { Content } from '../messages.ts'
import type { Session } from '../session/session.ts'

/** What waits to be told to the model, since nothing may come between a call and its result. */
export class Inbox {
  readonly notices: string[] = []
  readonly messages: Content[][] = []
  private readonly session: Session

  constructor(session: Session) {
    this.session = session
  }

  flushNotices(): void {
    for (const text of this.notices.splice(0)) this.session.append({ type: 'notice', text })
  }

  flush(): void {
    this.flushNotices()
    for (const content of this.messages.splice(0)) this.session.append({ type: 'user', content })
  }
}
