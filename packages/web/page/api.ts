import type { Answer } from '@tackle/host'
import type {
  ChatEvent,
  ChatSummary,
  CommandChoice,
  Failure,
  FailureCode,
  FilePreview,
  FileQuery,
  OfferedFile,
  PathChoice,
  PlannedFile,
  PresetDetails,
  ReloadOutcome,
  Restoration,
  RewindScope,
  ServerInfo,
  SessionFilter,
} from '../src/protocol.ts'
import { words } from './words/common.ts'

const TOKEN_KEY = 'tackle.token'
const RECONNECT_MS = 1000

export class ApiError extends Error {
  readonly code: FailureCode | 'unreachable'

  constructor(code: ApiError['code'], message: string) {
    super(message)
    this.code = code
  }
}

/** Moves the token out of the address, where it could be copied by mistake. Returns whether there was one. */
export function adoptToken(): boolean {
  const token = /^#token=([\w-]+)$/.exec(location.hash)?.[1]
  if (!token) return false
  localStorage.setItem(TOKEN_KEY, token)
  history.replaceState(null, '', '/')
  return true
}

async function request(path: string, init: RequestInit): Promise<Response> {
  const headers = { authorization: `Bearer ${localStorage.getItem(TOKEN_KEY)}`, 'content-type': 'application/json' }
  const response = await fetch(`/api${path}`, { ...init, headers }).catch(() => {
    throw new ApiError('unreachable', words.unreachable)
  })
  if (response.ok) return response
  const { error }: Failure = await response.json()
  throw new ApiError(error.code, error.message)
}

export async function get<T>(path: string): Promise<T> {
  return (await request(path, {})).json()
}

export async function post<T>(path: string, body: object = {}, signal: AbortSignal | null = null): Promise<T> {
  return (await request(path, { method: 'POST', body: JSON.stringify(body), signal })).json()
}

/** Leaves out what is empty. */
function query(fields: Record<string, string | number | undefined>): URLSearchParams {
  return new URLSearchParams(Object.entries(fields).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])))
}

export interface Message {
  text: string
  /** The ids of uploads. */
  files: string[]
}

const preset = (name: string) => `/presets/${encodeURIComponent(name)}`
const session = (id: string) => `/sessions/${encodeURIComponent(id)}`

export const api = {
  info: () => get<ServerInfo>('/info'),
  reload: (accept: string[]) => post<ReloadOutcome>('/reload', { accept }),
  preset: (name: string, model?: string) =>
    get<PresetDetails>(`${preset(name)}?${new URLSearchParams(model ? { model } : {})}`),

  sessions: (limit: number, filter: SessionFilter) =>
    get<{ sessions: ChatSummary[] }>(`/sessions?${query({ limit, ...filter })}`),
  create: (start: Message & { preset: string; model?: string }) => post<{ id: string }>('/sessions', start),
  demo: () => post<{ id: string }>('/demo'),
  rename: (id: string, title: string) => post(`${session(id)}/rename`, { title }),
  fork: (id: string, turn: number) => post<{ id: string }>(`${session(id)}/fork`, { turn }),
  deleteSession: (id: string) => post(`${session(id)}/delete`),
  release: (id: string) => post(`${session(id)}/release`),

  send: (id: string, message: Message) => post(`${session(id)}/messages`, message),
  changeQueue: (id: string, change: { action: 'edit' | 'remove' | 'send'; id?: string; text?: string }) =>
    post(`${session(id)}/queue`, change),
  answer: (id: string, questionId: string, answer: Answer) => post(`${session(id)}/answers`, { questionId, ...answer }),
  stop: (id: string) => post(`${session(id)}/stop`),
  retry: (id: string) => post(`${session(id)}/retry`),
  chooseModel: (id: string, model: string) => post(`${session(id)}/model`, { model }),
  commands: (id: string) => get<{ commands: CommandChoice[] }>(`${session(id)}/commands`),
  runCommand: (id: string, name: string, argument: string) => post(`${session(id)}/commands`, { name, argument }),

  diff: (id: string, turn: number) => get<{ diff: string }>(`${session(id)}/diff?turn=${turn}`),
  plannedFiles: (id: string, way: 'undo' | 'redo' | 'rewind', turn: number) =>
    get<{ files: PlannedFile[] }>(`${session(id)}/${way}?turn=${turn}`),
  undo: (id: string, turn: number) => post<Restoration>(`${session(id)}/undo`, { turn }),
  redo: (id: string, turn: number) => post<Restoration>(`${session(id)}/redo`, { turn }),
  rewind: (id: string, turn: number, what: RewindScope) => post<Restoration>(`${session(id)}/rewind`, { turn, what }),

  upload: async (name: string, body: ArrayBuffer): Promise<{ id: string }> =>
    (await request(`/uploads?${query({ name })}`, { method: 'POST', body })).json(),
  deleteUpload: (id: string) => post(`/uploads/${id}/delete`),
  presetPaths: (preset: string, prefix: string) => get<{ paths: PathChoice[] }>(`/paths?${query({ preset, prefix })}`),
  paths: (id: string, prefix: string) => get<{ paths: PathChoice[] }>(`${session(id)}/paths?${query({ prefix })}`),
  files: (id: string, wanted: FileQuery) => post<{ files: OfferedFile[] }>(`${session(id)}/files`, wanted),
  preview: (id: string, path: string) => get<FilePreview>(`${session(id)}/preview?${query({ path })}`),
  download: async (id: string, path: string) => (await request(`${session(id)}/file?${query({ path })}`, {})).blob(),
}

export function pauseToReconnect(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, RECONNECT_MS))
}

/** Tells the server that a page is open. A browser has six connections for all its tabs, so one speaks for them all. */
export function stayPresent(): void {
  void navigator.locks.request('tackle.presence', async () => {
    for (;;) {
      await request('/presence', {})
        .then((response) => response.text())
        .catch(() => {})
      await pauseToReconnect()
    }
  })
}

/** Passes on a session's events in batches, until the connection ends. Rejects if the server refuses the session. */
export function streamEvents(
  { id, after, signal }: { id: string; after: number; signal: AbortSignal },
  onEvents: (events: ChatEvent[]) => void,
): Promise<void> {
  const address = `ws://${location.host}/api${session(id)}/events?after=${after}`
  const socket = new WebSocket(address, localStorage.getItem(TOKEN_KEY) ?? [])
  const close = () => socket.close()
  signal.addEventListener('abort', close)
  return new Promise<void>((resolve, reject) => {
    socket.onclose = () => resolve()
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const lines = JSON.parse(`[${data.trimEnd().replaceAll('\n', ',')}]`)
      const [first]: (ChatEvent | Failure)[] = lines
      if (first && !('type' in first)) reject(new ApiError(first.error.code, first.error.message))
      else onEvents(lines)
    }
  }).finally(() => signal.removeEventListener('abort', close))
}
