# yaml-language-server: $schema=schema/settings.json
#
# Every key is optional.
#
# featureGates: {SomeGate: true}
# images: [my-driver:dev]          # from the local engine, into each kind node
# setup: [driver/install.yaml]     # below manifests/, applied once to each cluster
# redact:
#   - {pattern: 'vol-[0-9a-f]{17}', with: vol-0}
