import type { Answer } from '@tackle/host'
import type {
  ChatEvent,
  ChatSummary,
  CommandChoice,
  Failure,
  FailureCode,
  PresetDetails,
  ReloadOutcome,
  ServerInfo,
} from '../src/protocol.ts'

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
    throw new ApiError('unreachable', 'The server cannot be reached. Is "tackle web" still running?')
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

const preset = (name: string) => `/presets/${encodeURIComponent(name)}`
const session = (id: string) => `/sessions/${encodeURIComponent(id)}`

export const api = {
  info: () => get<ServerInfo>('/info'),
  reload: (accept: string[]) => post<ReloadOutcome>('/reload', { accept }),
  preset: (name: string, model?: string) =>
    get<PresetDetails>(`${preset(name)}?${new URLSearchParams(model ? { model } : {})}`),
  sessions: (limit: number) => get<{ sessions: ChatSummary[] }>(`/sessions?limit=${limit}`),
  create: (start: { text: string; preset: string; model?: string }) => post<{ id: string }>('/sessions', start),
  demo: () => post<{ id: string }>('/demo'),
  send: (id: string, text: string, model?: string) => post(`${session(id)}/messages`, { text, model }),
  answer: (id: string, questionId: string, answer: Answer) => post(`${session(id)}/answers`, { questionId, ...answer }),
  stop: (id: string) => post(`${session(id)}/stop`),
  commands: (id: string) => get<{ commands: CommandChoice[] }>(`${session(id)}/commands`),
  release: (id: string) => post(`${session(id)}/release`),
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

/** The whole lines of a session's stream, in the batches that they arrive in. */
export async function* streamEvents(id: string, after: number, signal: AbortSignal): AsyncGenerator<ChatEvent[]> {
  const { body } = await request(`${session(id)}/events?after=${after}`, { signal })
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader()
  let partial = ''
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = (partial + chunk.value).split('\n')
    partial = lines.pop() ?? ''
    yield lines.map((line) => JSON.parse(line))
  }
}
