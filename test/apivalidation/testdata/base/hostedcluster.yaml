apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
spec:
  etcd:
    managementType: Unmanaged
    unmanaged:
      endpoint: https://etcd.example.com:2379
      tls: {clientSecret: {name: etcd-client}}
