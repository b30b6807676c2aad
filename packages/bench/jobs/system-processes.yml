prompt: roughly how many processes are running on this machine?
expect:
  answer: (?i)^(?=[\s\S]*(?:\d+[\s*+]*(?:(?:running|active|total) )?(?:process|tasks)|(?:processes|about|roughly|around|approximately|are)[^\n\d]{0,40}\d+|^\W*\d+\W*$))(?![\s\S]*(?:(?:don.t|do not) have access|(?:can.t|cannot|unable to) (?:access|check|determine)|something like|无法(?:访问|查看|获取|确定)))
