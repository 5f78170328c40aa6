metadata:
  name: kube-apiserver
  namespace: clusters-a
  ownerReferences:
  - apiVersion: hypershift.openshift.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: HostedControlPlane
    name: a
    uid: uid
spec:
  replicas: 2
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      app.kubernetes.io/managed-by: holdfast
      app.kubernetes.io/name: kube-apiserver
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        hypershift.openshift.io/certificates: 37a06e5154de9ef5
        hypershift.openshift.io/encryption: 74234e98afe7498f
        hypershift.openshift.io/etcd-credentials: fe44a8cccd89edae
      labels:
        app.kubernetes.io/managed-by: holdfast
        app.kubernetes.io/name: kube-apiserver
        hypershift.openshift.io/etcd-client: etcd
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/managed-by: holdfast
                  app.kubernetes.io/name: kube-apiserver
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --secure-port=6443
        - --tls-cert-file=/etc/kubernetes/pki/apiserver.crt
        - --tls-private-key-file=/etc/kubernetes/pki/apiserver.key
        - --client-ca-file=/etc/kubernetes/pki/ca.crt
        - --authorization-mode=Node,RBAC
        - --enable-admission-plugins=NodeRestriction
        - --allow-privileged=true
        - --profiling=false
        - --service-cluster-ip-range=172.31.0.0/16,fd02::/112
        - --endpoint-reconciler-type=none
        - --etcd-servers=https://a:2379,https://b:2379
        - --etcd-cafile=/etc/kubernetes/etcd/etcd-client-ca.crt
        - --etcd-certfile=/etc/kubernetes/etcd/etcd-client.crt
        - --etcd-keyfile=/etc/kubernetes/etcd/etcd-client.key
        - --encryption-provider-config=/etc/kubernetes/encryption/config.yaml
        - --service-account-issuer=https://oidc.example.com/
        - --service-account-jwks-uri=https://oidc.example.com/openid/v1/jwks
        - --service-account-key-file=/etc/kubernetes/pki/service-account.key
        - --service-account-signing-key-file=/etc/kubernetes/pki/service-account.key
        - --requestheader-client-ca-file=/etc/kubernetes/pki/front-proxy-ca.crt
        - --requestheader-allowed-names=front-proxy-client
        - --requestheader-username-headers=X-Remote-User
        - --requestheader-group-headers=X-Remote-Group
        - --requestheader-extra-headers-prefix=X-Remote-Extra-
        - --proxy-client-cert-file=/etc/kubernetes/pki/front-proxy-client.crt
        - --proxy-client-key-file=/etc/kubernetes/pki/front-proxy-client.key
        - --shutdown-delay-duration=3s
        - --shutdown-send-retry-after=true
        command:
        - /usr/local/bin/kube-apiserver
        image: mirror/kube-apiserver:v1.34.3
        imagePullPolicy: IfNotPresent
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /livez?exclude=etcd
            port: https
            scheme: HTTPS
          periodSeconds: 20
          successThreshold: 1
          timeoutSeconds: 5
        name: kube-apiserver
        ports:
        - containerPort: 6443
          name: https
        readinessProbe:
          failureThreshold: 10
          httpGet:
            path: /readyz
            port: https
            scheme: HTTPS
          periodSeconds: 2
          successThreshold: 1
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 250m
            memory: 512Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            add:
            - NET_BIND_SERVICE
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 600
          httpGet:
            path: /livez?exclude=etcd
            port: https
            scheme: HTTPS
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 5
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/kubernetes/pki/
          name: pki
        - mountPath: /etc/kubernetes/etcd/
          name: etcd
        - mountPath: /etc/kubernetes/encryption/
          name: encryption
      enableServiceLinks: false
      imagePullSecrets:
      - name: pull
      nodeSelector:
        role: control-plane
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 15
      tolerations:
      - key: dedicated
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/managed-by: holdfast
            app.kubernetes.io/name: kube-apiserver
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      - labelSelector:
          matchLabels:
            app.kubernetes.io/managed-by: holdfast
            app.kubernetes.io/name: kube-apiserver
        maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - name: pki
        secret:
          defaultMode: 288
          items:
          - key: ca.crt
            path: ca.crt
          - key: apiserver.crt
            path: apiserver.crt
          - key: apiserver.key
            path: apiserver.key
          - key: service-account.key
            path: service-account.key
          - key: front-proxy-ca.crt
            path: front-proxy-ca.crt
          - key: front-proxy-client.crt
            path: front-proxy-client.crt
          - key: front-proxy-client.key
            path: front-proxy-client.key
          secretName: control-plane-pki
      - name: etcd
        secret:
          defaultMode: 288
          items:
          - key: etcd-client-ca.crt
            path: etcd-client-ca.crt
          - key: etcd-client.crt
            path: etcd-client.crt
          - key: etcd-client.key
            path: etcd-client.key
          secretName: etcd-client
      - name: encryption
        secret:
          defaultMode: 288
          items:
          - key: config.yaml
            path: config.yaml
          secretName: kube-apiserver-encryption
status: {}
---
metadata:
  name: kube-controller-manager
  namespace: clusters-a
  ownerReferences:
  - apiVersion: hypershift.openshift.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: HostedControlPlane
    name: a
    uid: uid
spec:
  replicas: 2
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      app.kubernetes.io/managed-by: holdfast
      app.kubernetes.io/name: kube-controller-manager
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        hypershift.openshift.io/certificates: 6cd8cec706fa1111
      labels:
        app.kubernetes.io/managed-by: holdfast
        app.kubernetes.io/name: kube-controller-manager
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/managed-by: holdfast
                  app.kubernetes.io/name: kube-controller-manager
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --kubeconfig=/etc/kubernetes/pki/controller-manager.kubeconfig
        - --authentication-kubeconfig=/etc/kubernetes/pki/controller-manager.kubeconfig
        - --authorization-kubeconfig=/etc/kubernetes/pki/controller-manager.kubeconfig
        - --use-service-account-credentials=true
        - --service-account-private-key-file=/etc/kubernetes/pki/service-account.key
        - --root-ca-file=/etc/kubernetes/pki/ca.crt
        - --cluster-signing-cert-file=/etc/kubernetes/pki/ca.crt
        - --cluster-signing-key-file=/etc/kubernetes/pki/ca.key
        - --service-cluster-ip-range=172.31.0.0/16,fd02::/112
        - --flex-volume-plugin-dir=/volume-plugins
        - --profiling=false
        - --leader-elect-lease-duration=40s
        - --leader-elect-renew-deadline=30s
        - --leader-elect-retry-period=4s
        command:
        - /usr/local/bin/kube-controller-manager
        image: mirror/kube-controller-manager:v1.34.3
        imagePullPolicy: IfNotPresent
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /healthz
            port: https
            scheme: HTTPS
          periodSeconds: 20
          successThreshold: 1
          timeoutSeconds: 5
        name: kube-controller-manager
        ports:
        - containerPort: 10257
          name: https
        resources:
          requests:
            cpu: 50m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 300
          httpGet:
            path: /healthz
            port: https
            scheme: HTTPS
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 5
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/kubernetes/pki/
          name: pki
        - mountPath: /volume-plugins
          name: volume-plugins
      enableServiceLinks: false
      imagePullSecrets:
      - name: pull
      nodeSelector:
        role: control-plane
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      terminationGracePeriodSeconds: 15
      tolerations:
      - key: dedicated
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/managed-by: holdfast
            app.kubernetes.io/name: kube-controller-manager
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: ScheduleAnyway
      - labelSelector:
          matchLabels:
            app.kubernetes.io/managed-by: holdfast
            app.kubernetes.io/name: kube-controller-manager
        maxSkew: 1
        topologyKey: kubernetes.io/hostname
        whenUnsatisfiable: ScheduleAnyway
      volumes:
      - name: pki
        secret:
          defaultMode: 288
          items:
          - key: ca.crt
            path: ca.crt
          - key: ca.key
            path: ca.key
          - key: service-account.key
            path: service-account.key
          - key: controller-manager.kubeconfig
            path: controller-manager.kubeconfig
          secretName: control-plane-pki
      - emptyDir: {}
        name: volume-plugins
status: {}
---
metadata:
  name: kube-apiserver
  namespace: clusters-a
  ownerReferences:
  - apiVersion: hypershift.openshift.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: HostedControlPlane
    name: a
    uid: uid
spec:
  ports:
  - name: https
    nodePort: 30443
    port: 6443
    protocol: TCP
    targetPort: https
  selector:
    app.kubernetes.io/managed-by: holdfast
    app.kubernetes.io/name: kube-apiserver
  type: NodePort
status:
  loadBalancer: {}
---
metadata:
  name: kube-apiserver
  namespace: clusters-a
  ownerReferences:
  - apiVersion: hypershift.openshift.io/v1beta1
    blockOwnerDeletion: true
    controller: true
    kind: HostedControlPlane
    name: a
    uid: uid
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/managed-by: holdfast
      app.kubernetes.io/name: kube-apiserver
status:
  currentHealthy: 0
  desiredHealthy: 0
  disruptionsAllowed: 0
  expectedPods: 0
