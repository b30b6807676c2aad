export function parseMounts(mountinfo: string) {
  const unescapeOctal = (field: string) =>
    field.replace(/\\([0-7]{3})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 8)))
  return mountinfo.split('\n').map((line) => {
    const [mount = '', filesystem = ''] = line.split(' - ')
    const [, , device = '', root = '', point = ''] = mount.split(' ').map(unescapeOctal)
    const [type = '', source = '', options = ''] = filesystem.split(' ').map(unescapeOctal)
    return { device, root, point, type, source, options: options.split(',') }
  })
}
