import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'

/** Makes a function of node:fs fail with a system error, on the calls that `when` picks. */
export function failing(t, name, code, when = (..._args) => true) {
  const real = fs[name]
  const restore = () => {
    fs[name] = real
    syncBuiltinESMExports()
  }
  fs[name] = (...args) => {
    if (when(...args)) throw Object.assign(new Error(code), { code })
    return real(...args)
  }
  syncBuiltinESMExports()
  t.after(restore)
  return restore
}
