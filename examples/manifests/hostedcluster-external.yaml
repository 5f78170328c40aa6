# A control plane on an external etcd. The Secret that it names goes in its own namespace:
#   kubectl create namespace clusters
#   kubectl -n clusters create secret generic example-etcd-client --from-file=ca.crt --from-file=tls.crt --from-file=tls.key
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata:
  name: external
  namespace: clusters
spec:
  etcd:
    managementType: Unmanaged
    unmanaged:
      endpoint: https://etcd-0.example.com:2379
      additionalEndpoints:
      - https://etcd-1.example.com:2379
      - https://etcd-2.example.com:2379
      tls:
        clientSecret:
          name: example-etcd-client
      # To encrypt every backup, add the public key that age-keygen printed. This needs the HCPEtcdBackup gate.
      # backup:
      #   age:
      #     recipients:
      #     - age1...
