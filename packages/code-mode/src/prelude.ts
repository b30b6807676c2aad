/**
 * Runs inside QuickJS before the model's code, and gives it `tools` and `console`. The code can tamper with all of
 * this, so it enforces nothing: the worker fetches calls from it as there is room, and only strings cross.
 * Free text crosses as JSON, since a bare string would end at a NUL.
 */
export const PRELUDE = `(namesJson, log) => {
  const { stringify, parse } = JSON
  const calls = []
  let sent = 0
  let ending

  const plain = (_key, value) =>
    typeof value === 'bigint' ? String(value)
    : value instanceof Map ? Object.fromEntries(value)
    : value instanceof Set ? [...value]
    : value instanceof Error ? { name: value.name, ...value, message: value.message }
    : value instanceof Promise ? '[a promise: await it]'
    : value
  const show = (value) => {
    if (typeof value !== 'object' || value instanceof Error) return String(value)
    try { return stringify(value, plain) } catch { return String(value) }
  }
  const print = (...values) => log(stringify(values.map(show).join(' ')))
  globalThis.console = { log: print, info: print, warn: print, error: print, debug: print }

  const caller = (name) => (args = {}) => {
    // Made here, so that its stack has the line of the call.
    const error = new Error()
    return new Promise((resolve, reject) => calls.push({ name, json: stringify(args), error, resolve, reject }))
  }
  // Any other name is passed on too, so that the host says why it cannot be called.
  const known = Object.fromEntries(parse(namesJson).map((name) => [name, caller(name)]))
  const isProbe = (name) => typeof name !== 'string' || name === 'then' || name === 'toJSON'
  globalThis.tools = new Proxy(known, { get: (_, name) => known[name] ?? (isProbe(name) ? undefined : caller(name)) })

  return {
    start(main) {
      (async () => stringify(await main(), plain))().then(
        (json) => { ending = 'returned:' + (json ?? '') },
        (error) => {
          const line = /code[.]js:([0-9]+)/.exec(error?.stack)?.[1]
          ending = 'threw:' + stringify(show(error) + (line ? ' (line ' + line + ')' : ''))
        },
      )
    },
    ending: () => ending,
    unsent: () => String(calls.length - sent),
    nextName: () => calls[sent]?.name,
    takeArguments() {
      const call = calls[sent++]
      const { json } = call
      call.json = undefined
      return json
    },
    settle(id, json) {
      const { name, error, resolve, reject } = calls[id]
      calls[id] = undefined
      const { value, error: failure } = parse(json)
      if (!failure) return resolve(value)
      const message = name + ' failed (' + failure.code + '): ' + failure.message
      reject(Object.assign(error, { name: 'ToolError', code: failure.code, message }))
    },
  }
}`
