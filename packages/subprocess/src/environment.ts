/** All that a child starts inherits this variable, by which it is found even after it has detached. */
export const TAG_VARIABLE = 'TACKLE_PROCESS_ID'

/** For the programs that run beside a child. The system's come first, since it may write to the others. */
export function systemEnvironment(): NodeJS.ProcessEnv {
  return { PATH: `/usr/bin:/bin:${process.env.PATH}` }
}
