apiVersion: hypershift.openshift.io/v1beta1
kind: HCPEtcdCluster
spec:
  managed:
    version: 3.5.36
    tls: {serverSecret: {name: a}, clientSecret: {name: b}, peerSecret: {name: c}}
