apiVersion: hypershift.openshift.io/v1beta1
kind: HostedControlPlane
spec:
  etcd:
    managed:
      version: 3.5.36
      tls: {serverSecret: {name: a}, clientSecret: {name: b}, peerSecret: {name: c}}
  secretEncryption: {aescbc: {activeKey: {name: a}}}
