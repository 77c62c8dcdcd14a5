# Every release that standstill can run. To add one, add an entry and run `--bless` on it.
#
#   image     the published node image, by digest
#   kind      the oldest kind that is known to boot that image
#   packages  conda-forge builds for linux-64, which the embedded backend and built images need

etcd:
  version: 3.4.16
  package: {file: etcd-3.4.16-ha8f183a_0.tar.bz2, sha256: 0ecaf7feef2caa0eb0d9f7fb5054c40a54d269167020ec870f8697617361e8a4}

kind:
  version: 0.31.0
  package: {file: kubernetes-kind-0.31.0-ha770c72_0.conda, sha256: 141b8dc353e84caa5e2d5bcf7ab82f72b984c0f2cd71cb7ba153376843b9a914}

kubernetes:
  - version: 1.25.3
    image: kindest/node:v1.25.3@sha256:f52781bc0d7a19fb6c405c2af83abfeb311f130707a0e219175677e366cc45d1
    kind: 0.17.0
    packages:
      server: {file: kubernetes-server-1.25.3-h449c3f6_0.conda, sha256: 3b8410040ff355d871ce90bcbccc6fba8482d097411da99a73d7bfb7e13bf264}
      node: {file: kubernetes-node-1.25.3-h449c3f6_0.conda, sha256: 9be6b6d2fc4fc90741e2efb12a7e3b60f3bb44e6c458ef6e6fe8824635020c87}
      client: {file: kubernetes-client-1.25.3-h449c3f6_0.conda, sha256: b6baddbf7fe6e53e71cf8998d225fa8e6d187b60dc0e466d34fbfe876aec9a5c}
  - version: 1.26.15
    image: kindest/node:v1.26.15@sha256:c79602a44b4056d7e48dc20f7504350f1e87530fe953428b792def00bc1076dd
    kind: 0.25.0
  - version: 1.27.16
    image: kindest/node:v1.27.16@sha256:2d21a61643eafc439905e18705b8186f3296384750a835ad7a005dceb9546d20
    kind: 0.25.0
  - version: 1.28.15
    image: kindest/node:v1.28.15@sha256:a7c05c7ae043a0b8c818f5a06188bc2c4098f6cb59ca7d1856df00375d839251
    kind: 0.25.0
  - version: 1.29.4
    image: kindest/node:v1.29.4@sha256:3abb816a5b1061fb15c6e9e60856ec40d56b7b52bcea5f5f1350bc6e2320b6f8
    kind: 0.23.0
    packages:
      server: {file: kubernetes-server-1.29.4-hca7a7c1_0.conda, sha256: 5faca8d0481bde579f00d1fda0b4a97e0b33f36526a9ea1188a75a0fbfe381d3}
      node: {file: kubernetes-node-1.29.4-hca7a7c1_0.conda, sha256: 1b2c35e8f021cb8aa0f98c54456645bb42dd646ad32a060bf58ab0fb7942db6b}
      client: {file: kubernetes-client-1.29.4-hca7a7c1_0.conda, sha256: ca4a46621883ace084fc4ce3ccc36850f15f0e860b1e997f04aa88b3aeb664c9}
  - version: 1.30.3
    image: kindest/node:v1.30.3@sha256:bf91e1ef2f7d92bb7734b2b896b3dddea98f0496b34d96e37dd5d7df331b7e56
    kind: 0.24.0
    packages:
      server: {file: kubernetes-server-1.30.3-haa56f51_0.conda, sha256: f56586392571c56af013cdf364167ae8dc7d7ab93acc06bab90d5133f62a60f6}
      node: {file: kubernetes-node-1.30.3-haa56f51_0.conda, sha256: f68ae0e802d5db2bdbdb46b512a7b64fcf3eac339c10330ce77e48ec2581595e}
      client: {file: kubernetes-client-1.30.3-haa56f51_0.conda, sha256: 88b0ac855600f255ae60a4c58a11ceee2258e520e3f9d2a90dead86ffe89f1a5}
  - version: 1.31.4
    image: kindest/node:v1.31.4@sha256:2cb39f7295fe7eafee0842b1052a599a4fb0f8bcf3f83d96c7f4864c357c6c30
    kind: 0.26.0
    packages:
      server: {file: kubernetes-server-1.31.4-h6d84b8b_0.conda, sha256: ff4ff75dcfa1b8642d89129c31eca5b10898364553d1e4a8815766a5e8a636f8}
      node: {file: kubernetes-node-1.31.4-h6d84b8b_0.conda, sha256: 9e274292d2ea18eafc4901e1343a4efd36bb8ed441d2cdd24498a3ec4d421006}
      client: {file: kubernetes-client-1.31.4-h6d84b8b_0.conda, sha256: 88cc0f8eec6115f9139d5d30ebad3f3e1c67480bb327ace3e45e1853258b5a56}
  - version: 1.32.3
    image: kindest/node:v1.32.3@sha256:b36e76b4ad37b88539ce5e07425f77b29f73a8eaaebf3f1a8bc9c764401d118c
    kind: 0.27.0
    packages:
      server: {file: kubernetes-server-1.32.3-h6d84b8b_0.conda, sha256: 2eef4c59ad4505b7b42c3e5aff72bb62fffa1d1c58f8ed8c90a339ff5f58cf6d}
      node: {file: kubernetes-node-1.32.3-h6d84b8b_0.conda, sha256: 063ee1d817ee574d52bc037651c96b7dcb7c832fc228fb705bc52a88fec86786}
      client: {file: kubernetes-client-1.32.3-h6d84b8b_0.conda, sha256: 387729132844fb0c71fce73adeb1502a05d52b1ec94299d3794b7d842e96cc0c}
  - version: 1.33.4
    image: kindest/node:v1.33.4@sha256:25a6018e48dfcaee478f4a59af81157a437f15e6e140bf103f85a2e7cd0cbbf2
    kind: 0.30.0
    packages:
      server: {file: kubernetes-server-1.33.4-hc050d84_0.conda, sha256: a961963d4f91b4763933e3ca79fe67572a9a3a3826b1dfea4e159d0aca2f4cb9}
      node: {file: kubernetes-node-1.33.4-hc050d84_0.conda, sha256: 9b18045f00f969cfd1691a7744bdd536e531c80b01178b73fadfc3fc181cb8aa}
      client: {file: kubernetes-client-1.33.4-hc050d84_0.conda, sha256: 70e226ee1a834aa3d9d7010cdeebc5f51f52b0c370fb34e62a8ff1c8b4af32a1}
  - version: 1.34.3
    image: kindest/node:v1.34.3@sha256:08497ee19eace7b4b5348db5c6a1591d7752b164530a36f855cb0f2bdcbadd48
    kind: 0.31.0
    packages:
      server: {file: kubernetes-server-1.34.3-h6950dcc_0.conda, sha256: 631a0431adb3dde7c9599b4dc0f8b8b2c53d2c7bb3b1dc558f66adef0024c907}
      node: {file: kubernetes-node-1.34.3-h6950dcc_0.conda, sha256: d1f62e267993e810823d9feecd9937b0295115d285a703e345630a9df4131c16}
      client: {file: kubernetes-client-1.34.3-h6950dcc_0.conda, sha256: 1d64241b9bc5bd6513094543b98e19ce80918b9df392cee6e001aebaafadcc8e}
  - version: 1.35.8
    image: kindest/node:v1.35.8@sha256:07b2536e30b803ed61d1677a79df6115f798ce64c80f9e22f6ed45afd09323c0
    kind: 0.32.0
  - version: 1.36.1
    image: kindest/node:v1.36.1@sha256:3489c7674813ba5d8b1a9977baea8a6e553784dab7b84759d1014dbd78f7ebd5
    kind: 0.32.0
  - version: 1.37.0
    image: kindest/node:v1.37.0@sha256:a1ed56cfb0e7b93589bdf97c8cd566405a265939e3620fc4f5de89adff580ae5
    kind: 0.32.0
