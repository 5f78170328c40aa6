metadata:
  labels:
    app.kubernetes.io/name: control-plane-operator
    app.kubernetes.io/part-of: holdfast
  name: control-plane-operator
  namespace: clusters-a
spec:
  progressDeadlineSeconds: 600
  replicas: 2
  revisionHistoryLimit: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: control-plane-operator
      app.kubernetes.io/part-of: holdfast
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: control-plane-operator
        app.kubernetes.io/part-of: holdfast
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                app.kubernetes.io/name: control-plane-operator
                app.kubernetes.io/part-of: holdfast
            matchLabelKeys:
            - pod-template-hash
            topologyKey: kubernetes.io/hostname
      containers:
      - args:
        - --feature-set=TechPreviewNoUpgrade
        - --metrics-bind-address=:8443
        - --cloud-token-dir=/var/run/secrets/holdfast
        command:
        - /usr/local/bin/control-plane-operator
        env:
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: HOLDFAST_IMAGE
          value: example.com/holdfast:v1
        image: example.com/holdfast:v1
        imagePullPolicy: IfNotPresent
        livenessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthz
            port: health
            scheme: HTTP
          periodSeconds: 20
          successThreshold: 1
          timeoutSeconds: 5
        name: control-plane-operator
        ports:
        - containerPort: 8081
          name: health
          protocol: TCP
        - containerPort: 8443
          name: metrics
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /readyz
            port: health
            scheme: HTTP
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 5
        resources:
          requests:
            cpu: 10m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 120
          httpGet:
            path: /healthz
            port: health
            scheme: HTTP
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 5
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /var/run/secrets/holdfast
          name: cloud-tokens
      dnsPolicy: ClusterFirst
      enableServiceLinks: false
      imagePullSecrets:
      - name: pull
      nodeSelector:
        role: control-plane
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccount: control-plane-operator
      serviceAccountName: control-plane-operator
      terminationGracePeriodSeconds: 30
      tolerations:
      - key: dedicated
        operator: Exists
      volumes:
      - name: cloud-tokens
        projected:
          defaultMode: 420
          sources:
          - serviceAccountToken:
              audience: sts.amazonaws.com
              expirationSeconds: 3600
              path: aws
          - serviceAccountToken:
              audience: api://AzureADTokenExchange
              expirationSeconds: 3600
              path: azure
status: {}
