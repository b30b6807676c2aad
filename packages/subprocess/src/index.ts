export { systemEnvironment, TAG_VARIABLE } from './environment.ts'
export { type RunOptions, type RunResult, runProcess } from './run.ts'
export { type Exit, type StartOptions, type Subprocess, startProcess } from './subprocess.ts'
