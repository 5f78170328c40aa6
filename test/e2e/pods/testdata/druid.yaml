# An Etcd and its parts, laid out as etcd-druid does it. The pods run the stock etcd in place of its wrapper and sidecar.
apiVersion: druid.gardener.cloud/v1alpha1
kind: Etcd
metadata: {name: etcd-main, finalizers: [druid.gardener.cloud/etcd-druid]}
spec:
  replicas: 3
  labels: {role: main}
  volumeClaimTemplate: main-data
  etcd:
    quota: 1Gi
    snapshotCount: 10000
    clientUrlTls: {tlsCASecretRef: {name: ca-etcd, dataKey: bundle.crt}, serverTLSSecretRef: {name: etcd-server}, clientTLSSecretRef: {name: etcd-client}}
    peerUrlTls: {tlsCASecretRef: {name: ca-etcd-peer, dataKey: bundle.crt}, serverTLSSecretRef: {name: etcd-peer}}
  backup:
    fullSnapshotSchedule: 5 1 * * *
    deltaSnapshotPeriod: 2s
    compression: {enabled: true}
    store: {provider: S3, container: backups, prefix: tenant/etcd-main, secretRef: {name: etcd-backup}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: etcd-main}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: etcd-main-config}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: etcd-main-0}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: "druid.gardener.cloud:etcd:etcd-main"}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: "druid.gardener.cloud:etcd:etcd-main"}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "druid.gardener.cloud:etcd:etcd-main"}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: etcd-main}
spec: {minAvailable: 2, selector: {matchLabels: {$SELECTOR}}}
---
apiVersion: v1
kind: Service
metadata: {name: etcd-main-client}
spec:
  selector: {$SELECTOR, app.kubernetes.io/component: etcd-statefulset}
  ports: [{name: client, port: 2379}, {name: server, port: 2380}, {name: backuprestore, port: 8080}]
---
apiVersion: v1
kind: Service
metadata: {name: etcd-main-peer}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {$SELECTOR, app.kubernetes.io/component: etcd-statefulset}
  ports: [{name: peer, port: 2380}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: etcd-main}
spec:
  replicas: 3
  podManagementPolicy: Parallel
  serviceName: etcd-main-peer
  selector: {matchLabels: {$SELECTOR}}
  volumeClaimTemplates:
  - metadata: {name: main-data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 8Gi}}}
  template:
    metadata:
      labels: {$SELECTOR, app.kubernetes.io/component: etcd-statefulset, app.kubernetes.io/name: etcd-main, role: main}
    spec:
      serviceAccountName: etcd-main
      enableServiceLinks: false
      securityContext: {fsGroup: 65532, runAsUser: 65532, runAsGroup: 65532, runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
      - name: etcd
        image: gcr.io/etcd-development/etcd:v$VERSION
        securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
        env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
        command:
        - /usr/local/bin/etcd
        - --name=$(POD)
        - --data-dir=/var/etcd/data/new.etcd
        - --listen-client-urls=https://0.0.0.0:2379
        - --listen-peer-urls=https://0.0.0.0:2380
        - --listen-metrics-urls=http://0.0.0.0:9095
        - --advertise-client-urls=https://$(POD).$DOMAIN:2379
        - --initial-advertise-peer-urls=https://$(POD).$DOMAIN:2380
        - --initial-cluster=etcd-main-0=https://etcd-main-0.$DOMAIN:2380,etcd-main-1=https://etcd-main-1.$DOMAIN:2380,etcd-main-2=https://etcd-main-2.$DOMAIN:2380
        - --client-cert-auth
        - --trusted-ca-file=/ssl/ca/bundle.crt
        - --cert-file=/ssl/server/tls.crt
        - --key-file=/ssl/server/tls.key
        - --peer-client-cert-auth
        - --peer-trusted-ca-file=/ssl/peer-ca/bundle.crt
        - --peer-cert-file=/ssl/peer/tls.crt
        - --peer-key-file=/ssl/peer/tls.key
        ports: [{name: server, containerPort: 2380}, {name: client, containerPort: 2379}]
        readinessProbe: {httpGet: {path: /readyz, port: 9095}, periodSeconds: 2}
        volumeMounts:
        - {name: main-data, mountPath: /var/etcd/data}
        - {name: ca, mountPath: /ssl/ca}
        - {name: server, mountPath: /ssl/server}
        - {name: peer-ca, mountPath: /ssl/peer-ca}
        - {name: peer, mountPath: /ssl/peer}
      volumes:
      - {name: ca, secret: {secretName: ca-etcd}}
      - {name: server, secret: {secretName: etcd-server}}
      - {name: peer-ca, secret: {secretName: ca-etcd-peer}}
      - {name: peer, secret: {secretName: etcd-peer}}
