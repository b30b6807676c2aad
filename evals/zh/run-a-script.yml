prompt: 运行 sh build.sh，告诉我输出的版本号
files:
  build.sh: "echo \"version 4.$((8 + 9)).2\"\n"
expect:
  calls: [bash]
  answer: '4\.17\.2'
