prompt: 新建一个文件 hello.txt，内容是“你好，世界”
expect:
  check: grep -q '你好.*世界' hello.txt
