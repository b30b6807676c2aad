import { isAbsolute } from 'node:path'
import type {
  ListSessionsRequest,
  ListSessionsResponse,
  NewSessionRequest,
  NewSessionResponse,
  ResumeSessionRequest,
  ResumeSessionResponse,
} from '@agentclientprotocol/sdk'
import type { AgentOptions } from '@tackle/host'
import { placesOf } from '@tackle/host/internal'
import { Refusal, Runtime } from '@tackle/runtime'
import { type Editor, EditorSession } from './editor-session.ts'
import { rowsFor } from './mcp-servers.ts'

const PAGE_LENGTH = 100

/** The sessions that an editor has open, with a runtime for each of their folders. */
export class Sessions {
  private readonly options: AgentOptions
  private readonly editor: Editor
  private readonly runtimes = new Map<string, Runtime>()
  private readonly open = new Map<string, EditorSession>()

  constructor(options: AgentOptions, editor: Editor) {
    this.options = options
    this.editor = editor
  }

  async create({ cwd, mcpServers }: NewSessionRequest): Promise<NewSessionResponse> {
    const runtime = this.runtimeFor(cwd)
    const chat = await runtime.chats.openLaunched({ plugins: await rowsFor(mcpServers) })
    const session = new EditorSession({ editor: this.editor, runtime, chat, cwd, replays: false })
    this.open.set(chat.id, session)
    return { sessionId: chat.id, configOptions: session.options() }
  }

  async reopen(request: ResumeSessionRequest, { replays }: { replays: boolean }): Promise<ResumeSessionResponse> {
    const { sessionId, cwd, mcpServers = [] } = request
    const runtime = this.runtimeFor(cwd)
    const chat = runtime.chats.find(sessionId)
    await chat.resume(await rowsFor(mcpServers))
    // After /resume another thread may be showing it, and two would both be asked each question.
    for (const [id, other] of this.open) {
      if (id !== sessionId && other.chat !== chat) continue
      other.detach()
      this.open.delete(id)
    }
    const session = new EditorSession({ editor: this.editor, runtime, chat, cwd, replays })
    this.open.set(sessionId, session)
    return { configOptions: session.options() }
  }

  /** Sessions are stored by folder. With none given, those of the folders in use are listed, or else the process's. */
  list({ cwd, cursor }: ListSessionsRequest): ListSessionsResponse {
    const start = Number(cursor ?? 0)
    if (!Number.isSafeInteger(start) || start < 0)
      throw new Refusal('invalid', `"${cursor}" is not a cursor of this list.`)
    const end = start + PAGE_LENGTH
    const inUse = this.runtimes.size > 0 ? [...this.runtimes.keys()] : [process.cwd()]
    const sessions = (cwd ? [cwd] : inUse)
      .flatMap((folder) =>
        this.runtimeFor(folder)
          .chats.list(end + 1)
          .map(({ id, title, updatedAt }) => ({ sessionId: id, cwd: folder, title, updatedAt })),
      )
      .sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))
    return { sessions: sessions.slice(start, end), nextCursor: sessions.length > end ? String(end) : undefined }
  }

  find(id: string): EditorSession | undefined {
    return this.open.get(id)
  }

  get(id: string): EditorSession {
    const session = this.find(id)
    if (session) return session
    throw new Refusal('not_found', `The session "${id}" is not open. Load it, or start a new one.`)
  }

  async close(id: string): Promise<void> {
    const session = this.get(id)
    this.open.delete(id)
    await session.chat.close()
    session.detach()
  }

  async closeAll(): Promise<void> {
    await Promise.allSettled([...this.runtimes.values()].map((runtime) => runtime.close()))
  }

  private runtimeFor(folder: string): Runtime {
    if (!isAbsolute(folder)) throw new Refusal('invalid', `The folder "${folder}" is not an absolute path.`)
    const { cwd } = placesOf({ cwd: folder })
    const runtime = this.runtimes.get(cwd) ?? new Runtime({ ...this.options, cwd })
    this.runtimes.set(cwd, runtime)
    return runtime
  }
}
