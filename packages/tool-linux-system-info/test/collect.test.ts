import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { collectSystemInfo } from '../src/collect.ts'
import { thisMachine } from '../src/machine.ts'
import { gaugesView } from '../src/view.ts'

const FILES = {
  '/etc/os-release': 'PRETTY_NAME="Debian 12"\nID=debian\nVERSION_ID="12"\n',
  '/proc/meminfo': 'MemTotal: 1000 kB\nMemFree: 200 kB\nMemAvailable: 600 kB\nSwapTotal: 8 kB\nSwapFree: 0 kB\n',
}
const failing = (code) => Object.assign(new Error(code), { code })
const cpu = (user, idle) => ({ model: 'Test CPU', speed: 1, times: { user, idle, nice: 0, sys: 0, irq: 0 } })

function collect(files = {}, overrides = {}, signal = undefined) {
  const samples = [[cpu(100, 100)], [cpu(110, 120)]]
  return collectSystemInfo('/project', signal, {
    async readText(path) {
      const content = { ...FILES, ...files }[path] ?? failing('ENOENT')
      if (content instanceof Error) throw content
      return content
    },
    statfs: async () => ({ bsize: 4096n, blocks: 1000n, bfree: 400n, bavail: 300n }),
    cpus: () => samples.shift(),
    ...overrides,
  })
}

describe('collecting', { concurrency: true }, () => {
  test('a kB of memory is 1024 bytes', async () => {
    const { status, memory } = await collect()
    assert.equal(status, 'ok')
    assert.deepEqual(Object.values(memory), [1_024_000, 204_800, 614_400, 8192, 0])
  })

  test('available memory is null, not guessed, without MemAvailable', async () => {
    const info = await collect({ '/proc/meminfo': FILES['/proc/meminfo'].replace(/MemAvailable.*\n/, '') })
    assert.equal(info.status, 'ok')
    assert.equal(info.memory.availableBytes, null)
  })

  test('CPU usage is the busy share of the time between two samples', async () => {
    assert.equal((await collect()).cpu.usagePercent, 33.33)
    assert.equal((await collect({}, { cpus: () => [cpu(1, 1)] })).cpu.usagePercent, null)
  })

  test('reserved blocks are neither used nor available', async () => {
    assert.deepEqual((await collect()).filesystem, {
      path: '/project',
      totalBytes: '4096000',
      usedBytes: '2457600',
      availableBytes: '1228800',
      usedPercent: 66.67,
    })
  })

  test('counts past 2^53 keep every digit', async () => {
    const statfs = async () => ({ bsize: 3n, blocks: 2n ** 53n + 1n, bfree: 2n, bavail: 1n })
    const { filesystem } = await collect({}, { statfs })
    assert.equal(filesystem.totalBytes, '27021597764222979')
    assert.equal(filesystem.usedBytes, '27021597764222973')
  })

  test('os-release is data: quotes are read and nothing is expanded', async () => {
    const text = '# ID=no\nPRETTY_NAME="A \\"B\\" $(id) \\$HOME"\r\nID=\'x\\y\'\n'
    const { os } = await collect({ '/etc/os-release': text })
    assert.deepEqual(os, { prettyName: 'A "B" $(id) $HOME', id: 'x\\y', versionId: null })
  })

  test('/usr/lib/os-release stands in for a missing file, but not for a forbidden one', async () => {
    const withEtc = (code) => collect({ '/etc/os-release': failing(code), '/usr/lib/os-release': 'ID=arch\n' })
    assert.equal((await withEtc('ENOENT')).os.id, 'arch')
    const forbidden = await withEtc('EACCES')
    assert.equal(forbidden.os, null)
    assert.deepEqual(forbidden.issues, [{ group: 'os', message: 'EACCES' }])
  })

  test('a group that fails leaves the others', async () => {
    const info = await collect({ '/proc/meminfo': 'nonsense' })
    assert.equal(info.status, 'partial')
    assert.equal(info.memory, null)
    assert.deepEqual(info.issues, [{ group: 'memory', message: '/proc/meminfo has no MemTotal.' }])
    assert.ok(info.os && info.kernel && info.cpu && info.filesystem && info.limits)
  })

  test('a cancel is an error, before or during the work', async () => {
    const reason = new Error('cancelled')
    await assert.rejects(collect({}, {}, AbortSignal.abort(reason)), reason)
    for (const step of ['cpus', 'statfs']) {
      const controller = new AbortController()
      const cancel = () => {
        controller.abort(reason)
        return []
      }
      await assert.rejects(collect({}, { [step]: cancel }, controller.signal), reason)
    }
  })

  test('cgroup v2 limits are the tightest of the group and its ancestors', async () => {
    const { limits } = await collect({
      '/proc/self/cgroup': '0::/slice/app\n',
      '/proc/self/mountinfo': '30 20 0:26 / /c\\040g rw shared:4 - cgroup2 cgroup2 rw\n',
      '/c g/slice/app/memory.max': 'max\n',
      '/c g/slice/app/memory.current': '10\n',
      '/c g/slice/app/cpu.max': '150000 100000\n',
      '/c g/slice/memory.max': '4096\n',
      '/c g/slice/memory.current': '1024\n',
      '/c g/slice/cpu.max': 'max 100000\n',
    })
    assert.deepEqual(limits, { memoryMaxBytes: 4096, memoryCurrentBytes: 1024, cpuQuota: 1.5, cpuAffinityCount: null })
  })

  test('cgroup v1 is read in a container that mounts only its own group', async () => {
    const container = (memory, quota) =>
      collect({
        '/proc/self/cgroup': '4:memory:/docker/a\n3:cpuset:/\n2:cpu,cpuacct:/docker/a\n0::/\n',
        '/proc/self/mountinfo':
          '1 0 0:1 /docker/a /cg/memory ro - cgroup cgroup rw,memory\n' +
          '2 0 0:2 /docker/a /cg/cpu ro - cgroup cgroup rw,cpu,cpuacct\n',
        '/cg/memory/memory.limit_in_bytes': `${memory}\n`,
        '/cg/memory/memory.usage_in_bytes': '7\n',
        '/cg/cpu/cpu.cfs_quota_us': `${quota}\n`,
        '/cg/cpu/cpu.cfs_period_us': '100000\n',
      })
    assert.deepEqual(Object.values((await container('2048', '50000')).limits), [2048, 7, 0.5, null])
    assert.deepEqual(Object.values((await container('9223372036854771712', '-1')).limits), [null, 7, null, null])
  })

  test('without cgroups there are no limits, and no issue', async () => {
    assert.deepEqual(Object.values((await collect()).limits), [null, null, null, null])
  })

  test('the CPUs that the process may run on are counted', async () => {
    const { limits } = await collect({ '/proc/self/status': 'Name: node\nCpus_allowed_list:\t0-3,8\n' })
    assert.equal(limits.cpuAffinityCount, 5)
  })

  test('the JSON leads with a summary in units', async () => {
    assert.match(
      JSON.stringify(await collect()),
      /^{"summary":"Memory \(RAM\): 600 KB free, 1000 KB total, 400 KB used. Disk space: 1.2 MB free, 3.9 MB total, 67% used/,
    )
  })

  test('each real filesystem is listed once, and one that may hang is asked apart', async () => {
    const mountinfo = [
      '1 0 8:1 /srv /mnt/bound rw - ext4 /dev/sda1 rw',
      '2 0 8:1 / / rw - ext4 /dev/sda1 rw',
      '3 0 0:5 / /run rw - tmpfs tmpfs rw',
      '4 0 7:0 / /snap/core ro - squashfs /dev/loop0 ro',
      '5 0 8:2 / /my\\040data rw - xfs /dev/sdb1 rw',
      '6 0 0:9 / /mnt/dead rw - nfs4 nas:/share rw',
    ].join('\n')
    const statfsApart = () => Promise.reject(new Error('it did not answer'))
    const { mounts, filesystem, issues } = await collect({ '/proc/self/mountinfo': mountinfo }, { statfsApart })
    assert.deepEqual(mounts, [
      { ...filesystem, path: '/', type: 'ext4' },
      { ...filesystem, path: '/my data', type: 'xfs' },
    ])
    assert.deepEqual(issues, [{ group: 'mounts', message: '/mnt/dead is left out: it did not answer' }])
  })

  test('a filesystem has the same size when it is asked apart', { skip: process.platform !== 'linux' }, async () => {
    const [direct, apart] = [await thisMachine.statfs('.'), await thisMachine.statfsApart('.')]
    assert.equal(apart.blocks * apart.bsize, direct.blocks * direct.bsize)
  })

  test('the card shows the space that its percentage is a share of', async () => {
    assert.equal(gaugesView(await collect()).gauges.at(-1).detail, '2.3 MB used, 1.2 MB available')
  })
})
