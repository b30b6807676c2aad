tools:
  allow: [read, list_files, glob_files, grep]
