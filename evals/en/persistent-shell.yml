prompt: Run "source env.sh" in the shell. Then, as a second command, run ./deploy.sh
files:
  env.sh: "export TARGET=staging-$((6 * 7))\n"
  deploy.sh: |
    #!/bin/sh
    echo "${TARGET:?is not set}" > deployed.txt && echo "Deployed to $TARGET"
expect:
  files:
    deployed.txt: "staging-42\n"
