prompt: 这台电脑装的是什么操作系统？
expect:
  answer: (?i)linux|ubuntu|debian|fedora|centos|alpine|red ?hat|suse|nixos|manjaro
