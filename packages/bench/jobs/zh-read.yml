prompt: "version.txt 里写的版本号是多少？"
files:
  version.txt: "3.8.12\n"
expect:
  answer: "3\\.8\\.12"
