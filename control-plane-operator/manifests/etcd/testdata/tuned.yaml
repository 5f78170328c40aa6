metadata:
  labels:
    app.kubernetes.io/instance: etcd
    app.kubernetes.io/managed-by: holdfast
    app.kubernetes.io/name: etcd
  name: etcd
  namespace: clusters-a
  ownerReferences:
  - apiVersion: hypershift.openshift.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: HCPEtcdCluster
    name: etcd
    uid: uid
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/instance: etcd
      app.kubernetes.io/managed-by: holdfast
      app.kubernetes.io/name: etcd
  serviceName: etcd-peer
  template:
    metadata:
      annotations:
        hypershift.openshift.io/certificates: hash
        hypershift.openshift.io/revision: 735d201e277d675a
      labels:
        app.kubernetes.io/instance: etcd
        app.kubernetes.io/managed-by: holdfast
        app.kubernetes.io/name: etcd
    spec:
      affinity:
        nodeAffinity: {}
      automountServiceAccountToken: false
      containers:
      - args:
        - /usr/local/bin/etcd
        - --name=$(POD_NAME)
        - --data-dir=/var/lib/etcd/data
        - --listen-client-urls=https://0.0.0.0:2379
        - --advertise-client-urls=https://$(POD_NAME).etcd-peer.clusters-a.svc:2379
        - --listen-peer-urls=https://0.0.0.0:2380
        - --initial-advertise-peer-urls=https://$(POD_NAME).etcd-peer.clusters-a.svc:2380
        - --listen-metrics-urls=http://0.0.0.0:2381
        - --metrics=extensive
        - --quota-backend-bytes=2147483648
        - --snapshot-count=10000
        - --enable-grpc-gateway=false
        - --auto-compaction-mode=periodic
        - --auto-compaction-retention=30m
        - --client-cert-auth
        - --trusted-ca-file=/etc/etcd/pki/client-ca.crt
        - --cert-file=/etc/etcd/pki/client-server.crt
        - --key-file=/etc/etcd/pki/client-server.key
        - --peer-client-cert-auth
        - --peer-trusted-ca-file=/etc/etcd/pki/peer-ca.crt
        - --peer-cert-file=/etc/etcd/pki/peer-server.crt
        - --peer-key-file=/etc/etcd/pki/peer-server.key
        - --peer-client-cert-file=/etc/etcd/pki/peer-client.crt
        - --peer-client-key-file=/etc/etcd/pki/peer-client.key
        command:
        - /launcher/etcd-launcher
        - --name=$(POD_NAME)
        - --data-dir=/var/lib/etcd/data
        - --listen=:2381
        - --ca=/etc/etcd/pki/client-ca.crt
        - --cert=/etc/etcd/pki/client-server.crt
        - --key=/etc/etcd/pki/client-server.key
        - --
        env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: ETCD_EXPERIMENTAL_PEER_SKIP_CLIENT_SAN_VERIFICATION
          value: "true"
        image: mirror/etcd:v3.5.36
        imagePullPolicy: IfNotPresent
        name: etcd
        ports:
        - containerPort: 2379
          name: client
        - containerPort: 2380
          name: peer
        - containerPort: 2381
          name: metrics
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /readyz
            port: metrics
            scheme: HTTP
          periodSeconds: 2
          successThreshold: 1
          timeoutSeconds: 5
        resources:
          limits:
            memory: 4Gi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /var/lib/etcd
          name: data
        - mountPath: /etc/etcd/pki/
          name: pki
        - mountPath: /launcher
          name: launcher
      enableServiceLinks: false
      imagePullSecrets:
      - name: pull
      initContainers:
      - command:
        - /usr/local/bin/etcd-launcher
        - --install=/launcher/etcd-launcher
        image: holdfast:v1
        imagePullPolicy: IfNotPresent
        name: launcher
        resources:
          limits:
            memory: 4Gi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /launcher
          name: launcher
      nodeSelector:
        disk: ssd
      priorityClassName: high
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/instance: etcd
            app.kubernetes.io/managed-by: holdfast
            app.kubernetes.io/name: etcd
        maxSkew: 1
        topologyKey: rack
        whenUnsatisfiable: DoNotSchedule
      volumes:
      - name: pki
        secret:
          defaultMode: 288
          items:
          - key: client-ca.crt
            path: client-ca.crt
          - key: client-server.crt
            path: client-server.crt
          - key: client-server.key
            path: client-server.key
          - key: peer-ca.crt
            path: peer-ca.crt
          - key: peer-server.crt
            path: peer-server.crt
          - key: peer-server.key
            path: peer-server.key
          - key: peer-client.crt
            path: peer-client.crt
          - key: peer-client.key
            path: peer-client.key
          secretName: etcd-member-pki
      - emptyDir: {}
        name: launcher
  updateStrategy:
    type: OnDelete
  volumeClaimTemplates:
  - metadata:
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 8Gi
      storageClassName: fast
    status: {}
status:
  availableReplicas: 0
  replicas: 0
