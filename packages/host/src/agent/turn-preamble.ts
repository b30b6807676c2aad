import { isDeepStrictEqual } from 'node:util'
import type { Content } from '../messages.ts'
import type { Model } from '../models/adapter.ts'
import type { Mount } from '../preset/mount.ts'
import { type RequestContext, settingsOf } from '../session/events.ts'
import type { Agent } from './agent.ts'
import { presetNotice } from './preset-notice.ts'
import { recover } from './recover.ts'

const TRY_AGAIN = 'The last turn did not end well, and the user asks you to try again.'
const PLANNING =
  'Plan mode is on: you may read and search, but not write files or run commands. End with a plan for the user to accept.'

/** Logs what opens each turn of an agent: its settings, the date, the message, the system text and the tool list. */
export class TurnPreamble {
  private readonly agent: Agent
  /** The mount and the model that the logged context was last checked against. */
  private checked: { mount: Mount; model: Model } | undefined
  private reloaded = false

  constructor(agent: Agent) {
    this.agent = agent
  }

  /** The settings and the message come first, so that a list of sessions reads little of each log. */
  async log(message: Content[] | undefined, signal: AbortSignal): Promise<void> {
    const { agent } = this
    const { session, mount, inbox } = agent
    const { model } = mount.models.connect(agent.model)
    recover(session)
    const settings = this.checked?.mount === mount ? undefined : logSettings(agent)
    session.append(message ? { type: 'turn_start' } : { type: 'turn_start', retry: true })
    if (settings?.changedFiles.length && !this.reloaded) {
      agent.warn(`Changed since this session last ran: ${settings.changedFiles.join(', ')}`)
    }
    const date = dateNotice(agent)
    if (date) inbox.notices.unshift(date)
    if (agent.isPlanning) inbox.notices.push(PLANNING)
    await mount.notify('turn/start', agent, signal)
    if (message) inbox.messages.push(message)
    else if (session.messages.at(-1)?.role === 'assistant') inbox.notices.push(TRY_AGAIN)
    await inbox.flush(signal)
    if (this.checked?.mount === mount && this.checked.model === agent.model) return
    const before = session.history.context
    await logContext(agent, model, this.reloaded || settings?.isNew === true)
    const notice = presetNotice(before, session.history.context, settings?.isNew === true)
    if (notice) inbox.notices.push(notice)
    this.checked = { mount, model: agent.model ?? model }
    this.reloaded = false
  }

  /** Logs the system text and the tool list afresh, if they differ from those in the log. */
  refresh(): Promise<void> {
    const { agent } = this
    return logContext(agent, agent.mount.models.connect(agent.model).model, true)
  }

  /** The settings come first, since a session that has none cannot be resumed everywhere. */
  logPlanning(active: boolean): void {
    const { session } = this.agent
    if (session.turn === 0) logSettings(this.agent)
    session.append({ type: 'plan', active })
    if (!active && session.turn > 0) this.agent.inject('Plan mode is off: you may make changes again.')
  }

  noteReload(): void {
    this.reloaded = true
    if (this.agent.session.lastEvent('settings')) logSettings(this.agent)
  }
}

/** Logs the agent's settings if they are new. Returns whether they were, and the files that have changed. */
function logSettings(agent: Agent): { isNew: boolean; changedFiles: string[] } {
  const files = Object.fromEntries(agent.mount.files)
  const settings = settingsOf({ ...agent.mount.settings, agent: agent.id })
  const logged = agent.session.lastEvent('settings')
  const changedFiles = Object.keys(files).filter((file) => logged?.files[file] && logged.files[file] !== files[file])
  const isNew = !logged || !isDeepStrictEqual([settingsOf(logged), logged.files], [settings, files])
  if (isNew) agent.session.append({ type: 'settings', ...settings, files })
  return { isNew, changedFiles }
}

/**
 * Logs the system text and the tool list, unless those in the log still serve. A resumed session keeps its text even
 * when a section would now read differently, so that the provider's cache hits; after a reload it takes the new one.
 */
async function logContext(agent: Agent, model: Model, reloaded: boolean): Promise<void> {
  const { tools: service, prompt, preset } = agent.mount
  const tools = service.wireSchemas(agent)
  const names = new Set(service.permitted(agent).map(({ tool }) => tool.name))
  const { system, examples } = await prompt.build(agent, names, preset.instructions)
  // A password or a query may be a secret. The rest is kept, so that a resume never goes to another server.
  const baseUrl = model.baseUrl?.replace(/\/\/[^/]*@/, '//').replace(/\?.*/, '')

  const logged = agent.session.history.context
  let reason: RequestContext['reason'] | undefined
  if (!logged) reason = 'start'
  else if (logged.model !== model.label || logged.baseUrl !== baseUrl) reason = 'model'
  else if (JSON.stringify([logged.tools, logged.examples]) !== JSON.stringify([tools, examples])) reason = 'reload'
  else if (logged.system !== system && reloaded) reason = 'reload'
  else if (logged.system !== system) {
    agent.warn('The instructions have changed since this session began. It keeps the old ones until you reload.')
  }
  if (reason) agent.session.append({ type: 'context', reason, model: model.label, baseUrl, system, tools, examples })
}

/** The date as a notice, when the model has not been told it: in the system text it would spoil the cache. */
function dateNotice(agent: Agent): string | undefined {
  const now = new Date()
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10)
  const text = `Today is ${day}.`
  const last = agent.session.recentEvents.findLast(
    (event) => event.type === 'history' || (event.type === 'notice' && event.text.startsWith('Today is ')),
  )
  return last?.type === 'notice' && last.text === text ? undefined : text
}
