prompt: Make scripts/backup.sh use /mnt/nas instead of /mnt/usb
files:
  scripts/backup.sh: |
    #!/bin/sh
    SRC=./documents
    DEST=/mnt/usb
    echo "Copying $SRC to $DEST"
  scripts/hello.sh: |
    #!/bin/sh
    echo hello
expect:
  files:
    scripts/backup.sh: |
      #!/bin/sh
      SRC=./documents
      DEST=/mnt/nas
      echo "Copying $SRC to $DEST"
    scripts/hello.sh: |
      #!/bin/sh
      echo hello
