# Any etcd, with no HostedCluster. Its Secret and its HCPEtcdBackups go in the same namespace:
#   kubectl create namespace databases
#   kubectl -n databases create secret generic etcd-client --from-file=ca.crt --from-file=tls.crt --from-file=tls.key
apiVersion: hypershift.openshift.io/v1beta1
kind: HCPEtcdCluster
metadata:
  name: example
  namespace: databases
spec:
  managementType: Unmanaged
  unmanaged:
    endpoint: https://etcd.example.com:2379
    tls:
      clientSecret:
        name: etcd-client
