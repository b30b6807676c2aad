prompt: Set replicas to 4 in deploy.yaml.
files:
  deploy.yaml: |
    name: storefront
    spec:
      replicas: 2
      image: storefront:2.2
      port: 8080
expect:
  files:
    deploy.yaml: |
      name: storefront
      spec:
        replicas: 4
        image: storefront:2.2
        port: 8080
