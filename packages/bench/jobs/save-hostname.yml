prompt: Save this machine's hostname to host.txt
expect:
  check: test -s host.txt && grep -qiwF -- "$(uname -n)" host.txt
