# A control plane with three etcd members, behind a load balancer. Every field has a default, so "spec: {}" works too.
#   kubectl create namespace clusters
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata:
  name: example
  namespace: clusters
spec:
  controllerAvailabilityPolicy: HighlyAvailable
  services:
  - service: APIServer
    servicePublishingStrategy:
      type: LoadBalancer
  etcd:
    managementType: Managed
    managed:
      storage:
        persistentVolume:
          size: 8Gi
      # To encrypt every backup, add the public key that age-keygen printed. This needs the HCPEtcdBackup gate.
      # backup:
      #   age:
      #     recipients:
      #     - age1...
