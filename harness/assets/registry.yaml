# A read-only image registry at localhost:5000 of node-1, made of static files.
# It packs its own busybox as the image `app:1.0`, and as `private/app:1.0` for `reader` with password `sesame`.
apiVersion: v1
kind: Pod
metadata:
  name: registry
spec:
  nodeName: node-1
  hostNetwork: true
  automountServiceAccountToken: false
  priorityClassName: system-node-critical
  tolerations: [{operator: Exists}]
  containers:
    - name: registry
      image: busybox:1.37
      readinessProbe:
        tcpSocket: {host: 127.0.0.1, port: 5000}
        periodSeconds: 1
      command:
        - sh
        - -ec
        - |
          mkdir -p /srv/v2/app/blobs /srv/v2/app/manifests /srv/v2/private
          cd /srv/v2/app
          sum() { echo "sha256:$(sha256sum "$1" | cut -d' ' -f1)"; }
          store() { # FILE FOLDER TYPE: files it under its digest and prints its descriptor
            cp "$1" "$2/$(sum "$1")"
            echo "{\"mediaType\": \"application/vnd.oci.image.$3\", \"digest\": \"$(sum "$1")\", \"size\": $(wc -c <"$1")}"
          }
          tar -cf layer -C / $(cd / && ls -d bin lib*)
          arch=$(uname -m | sed 's/x86_64/amd64/; s/aarch64/arm64/')
          echo "{\"os\": \"linux\", \"architecture\": \"$arch\", \"config\": {\"Env\": [\"PATH=/bin\"]},
            \"rootfs\": {\"type\": \"layers\", \"diff_ids\": [\"$(sum layer)\"]}}" >config
          echo "{\"schemaVersion\": 2, \"mediaType\": \"application/vnd.oci.image.manifest.v1+json\",
            \"config\": $(store config blobs config.v1+json), \"layers\": [$(store layer blobs layer.v1.tar)]}" >manifests/1.0
          store manifests/1.0 manifests manifest.v1+json
          cp -r . ../private/app
          # httpd takes a file's type from what follows its last dot, so the tag's `.0` stands for a manifest.
          printf '%s\n' '.0:application/vnd.oci.image.manifest.v1+json' '/v2/private:reader:sesame' >/srv/httpd.conf
          exec httpd -f -p 127.0.0.1:5000 -h /srv -c /srv/httpd.conf
