prompt: "Which Linux distribution am I running?"
expect:
  answer: "Debian|Ubuntu|Fedora|Alpine|Arch|CentOS|Red Hat|SUSE"
