apiVersion: hypershift.openshift.io/v1beta1
kind: HostedCluster
metadata:
  name: shop
spec:
  controllerAvailabilityPolicy: SingleReplica
  etcd:
    managed:
      backup:
        age:
          identitySecret:
            name: backup-key
          recipients:
          - age1xw5rlc7jw5zwzdmh0ggt2hpcnd43w4tw48n7azfax7am725pdf5sd4jnlw
      defragmentation:
        threshold: 256Mi
        timeoutSeconds: 600
      metrics: Basic
      ports:
        client: 2379
        metrics: 2381
        peer: 2380
      quota: 2Gi
      storage:
        persistentVolume:
          size: 8Gi
        type: PersistentVolume
      version: 3.6.17
    managementType: Managed
  issuerURL: https://kubernetes.default.svc
  kubernetesVersion: 1.34.3
  networking:
    serviceNetwork:
    - cidr: 172.31.0.0/16
status:
  backupPolicy:
    cluster: 835d1f8f-ea3d-4bc2-a7be-97c406fb5265
    lastDrill:
      message: Restored snapshot 20270104T155023Z-d3bc9cc626bd and 2 segments, up
        to revision 240, and started etcd on them. Its hash at revision 234 is the
        live etcd's.
      restoreMilliseconds: 221
      result: Verified
      revision: 240
      time: "2027-01-04T15:50:37Z"
    lastSnapshotTime: "2027-01-04T15:50:33Z"
    nextSnapshotTime: "2027-01-05T00:00:00Z"
    repository: s3://backups/etcd/
    window:
      fromRevision: 233
      fromTime: "2027-01-04T15:50:34Z"
      timeline: 20270104T155025Z-9717af14574c
      toRevision: 252
      toTime: "2027-01-04T15:50:35Z"
  backupPolicyGroup: all
  conditions:
  - lastTransitionTime: "2027-01-04T15:50:31Z"
    message: The control plane is available.
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: Available
  - lastTransitionTime: "2027-01-04T15:50:23Z"
    message: 1 of 1 members are healthy
    observedGeneration: 1
    reason: QuorumAvailable
    status: "True"
    type: EtcdAvailable
  - lastTransitionTime: "2027-01-04T15:50:37Z"
    message: Checking the backup, and restoring it beside each member's data.
    observedGeneration: 1
    reason: Restore
    status: "True"
    type: Progressing
  - lastTransitionTime: "2027-01-04T15:50:18Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: ReferencesResolved
  - lastTransitionTime: "2027-01-04T15:50:20Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: ReconciliationSucceeded
  - lastTransitionTime: "2027-01-04T15:50:33Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: FullSnapshotBackupReady
  - lastTransitionTime: "2027-01-04T15:50:33Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: DeltaSnapshotBackupReady
  - lastTransitionTime: "2027-01-04T15:50:37Z"
    message: Restored snapshot 20270104T155023Z-d3bc9cc626bd and 2 segments, up to
      revision 240, and started etcd on them. Its hash at revision 234 is the live
      etcd's.
    observedGeneration: 1
    reason: Verified
    status: "True"
    type: BackupVerified
  - lastTransitionTime: "2027-01-04T15:50:19Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: BackupsPruned
  - lastTransitionTime: "2027-01-04T15:50:33Z"
    message: 'HCPEtcdBackup before-upgrade: Stored revision 253 at s3://backups/etcd/835d1f8f-ea3d-4bc2-a7be-97c406fb5265/snapshots/20270104T155037Z-eb151cfd60d3.28e6b98e.db.zst.age'
    observedGeneration: 1
    reason: BackupSucceeded
    status: "True"
    type: EtcdBackupSucceeded
  controlPlaneEndpoint:
    host: 10.96.226.58
    port: 6443
  controlPlaneNamespace: tnfnjlx-shop
  etcdClusterID: c09d7fcd60f4baa3
  kubeconfig:
    name: shop-admin-kubeconfig
  lastSuccessfulEtcdBackupTime: "2027-01-04T15:50:37Z"
  lastSuccessfulEtcdBackupURL: s3://backups/etcd/835d1f8f-ea3d-4bc2-a7be-97c406fb5265/snapshots/20270104T155037Z-eb151cfd60d3.28e6b98e.db.zst.age
---
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedClusterGroup
metadata:
  name: all
spec:
  backupPolicy:
    changeLog:
      foldThreshold: 128Mi
      intervalSeconds: 1
      memoryLimit: 4Mi
      mode: Enabled
    retention:
      changeLogHours: 24
      type: Exponential
    schedule: 0 0 * * *
    snapshotTimeoutSeconds: 3600
    spreadSeconds: 0
    storage:
      s3:
        bucket: backups
        credentials:
          name: s3-credentials
        endpoint: http://10.200.0.1:45551
        keyPrefix: etcd
        region: us-east-1
      storageType: S3
    timeZone: UTC
    verification:
      mode: Enabled
      schedule: 0 3 * * *
  members:
  - name: shop
  selector: {}
status:
  conditions:
  - lastTransitionTime: "2027-01-04T15:50:19Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: MembersReferencesResolved
  members: 1
  protectedMembers: 1
  staleMembers: 0
  unprotectedMembers: 0
---
apiVersion: hypershift.openshift.io/v1beta1
kind: HostedControlPlane
metadata:
  name: shop
spec:
  controllerAvailabilityPolicy: SingleReplica
  etcd:
    backupPolicy:
      changeLog:
        foldThreshold: 128Mi
        intervalSeconds: 1
        memoryLimit: 4Mi
        mode: Enabled
      retention:
        changeLogHours: 24
        type: Exponential
      schedule: 0 0 * * *
      snapshotTimeoutSeconds: 3600
      spreadSeconds: 0
      storage:
        s3:
          bucket: backups
          credentials:
            name: s3-credentials
          endpoint: http://10.200.0.1:45551
          keyPrefix: etcd
          region: us-east-1
        storageType: S3
      timeZone: UTC
      verification:
        mode: Enabled
        schedule: 0 3 * * *
    managed:
      backup:
        age:
          identitySecret:
            name: backup-key
          recipients:
          - age1xw5rlc7jw5zwzdmh0ggt2hpcnd43w4tw48n7azfax7am725pdf5sd4jnlw
      defragmentation:
        threshold: 256Mi
        timeoutSeconds: 600
      metrics: Basic
      ports:
        client: 2379
        metrics: 2381
        peer: 2380
      quota: 2Gi
      storage:
        persistentVolume:
          size: 8Gi
        type: PersistentVolume
      version: 3.6.17
    managementType: Managed
  issuerURL: https://kubernetes.default.svc
  kubernetesVersion: 1.34.3
  networking:
    serviceNetwork:
    - cidr: 172.31.0.0/16
status:
  backupPolicy:
    cluster: 835d1f8f-ea3d-4bc2-a7be-97c406fb5265
    lastDrill:
      message: Restored snapshot 20270104T155023Z-d3bc9cc626bd and 2 segments, up
        to revision 240, and started etcd on them. Its hash at revision 234 is the
        live etcd's.
      restoreMilliseconds: 221
      result: Verified
      revision: 240
      time: "2027-01-04T15:50:37Z"
    lastSnapshotTime: "2027-01-04T15:50:33Z"
    nextSnapshotTime: "2027-01-05T00:00:00Z"
    repository: s3://backups/etcd/
    window:
      fromRevision: 233
      fromTime: "2027-01-04T15:50:34Z"
      timeline: 20270104T155025Z-9717af14574c
      toRevision: 252
      toTime: "2027-01-04T15:50:35Z"
  conditions:
  - lastTransitionTime: "2027-01-04T15:50:20Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: ControlPlaneOperatorReady
  - lastTransitionTime: "2027-01-04T15:50:31Z"
    message: The control plane is available.
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: Available
  - lastTransitionTime: "2027-01-04T15:50:23Z"
    message: 1 of 1 members are healthy
    observedGeneration: 1
    reason: QuorumAvailable
    status: "True"
    type: EtcdAvailable
  - lastTransitionTime: "2027-01-04T15:50:19Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: ReconciliationSucceeded
  - lastTransitionTime: "2027-01-04T15:50:37Z"
    message: Checking the backup, and restoring it beside each member's data.
    observedGeneration: 1
    reason: Restore
    status: "True"
    type: Progressing
  - lastTransitionTime: "2027-01-04T15:50:33Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: FullSnapshotBackupReady
  - lastTransitionTime: "2027-01-04T15:50:33Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: DeltaSnapshotBackupReady
  - lastTransitionTime: "2027-01-04T15:50:37Z"
    message: Restored snapshot 20270104T155023Z-d3bc9cc626bd and 2 segments, up to
      revision 240, and started etcd on them. Its hash at revision 234 is the live
      etcd's.
    observedGeneration: 1
    reason: Verified
    status: "True"
    type: BackupVerified
  - lastTransitionTime: "2027-01-04T15:50:19Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: BackupsPruned
  - lastTransitionTime: "2027-01-04T15:50:33Z"
    message: 'HCPEtcdBackup before-upgrade: Stored revision 253 at s3://backups/etcd/835d1f8f-ea3d-4bc2-a7be-97c406fb5265/snapshots/20270104T155037Z-eb151cfd60d3.28e6b98e.db.zst.age'
    observedGeneration: 1
    reason: BackupSucceeded
    status: "True"
    type: EtcdBackupSucceeded
  controlPlaneEndpoint:
    host: 10.96.226.58
    port: 6443
  etcdClusterID: c09d7fcd60f4baa3
  kubeconfig:
    name: admin-kubeconfig
  lastSuccessfulEtcdBackupTime: "2027-01-04T15:50:37Z"
  lastSuccessfulEtcdBackupURL: s3://backups/etcd/835d1f8f-ea3d-4bc2-a7be-97c406fb5265/snapshots/20270104T155037Z-eb151cfd60d3.28e6b98e.db.zst.age
---
apiVersion: hypershift.openshift.io/v1beta1
kind: HCPEtcdCluster
metadata:
  name: etcd
spec:
  backupPolicy:
    changeLog:
      foldThreshold: 128Mi
      intervalSeconds: 1
      memoryLimit: 4Mi
      mode: Enabled
    retention:
      changeLogHours: 24
      type: Exponential
    schedule: 0 0 * * *
    snapshotTimeoutSeconds: 3600
    spreadSeconds: 0
    storage:
      s3:
        bucket: backups
        credentials:
          name: s3-credentials
        endpoint: http://10.200.0.1:45551
        keyPrefix: etcd
        region: us-east-1
      storageType: S3
    timeZone: UTC
    verification:
      mode: Enabled
      schedule: 0 3 * * *
  managed:
    backup:
      age:
        identitySecret:
          name: backup-key
        recipients:
        - age1xw5rlc7jw5zwzdmh0ggt2hpcnd43w4tw48n7azfax7am725pdf5sd4jnlw
    defragmentation:
      threshold: 256Mi
      timeoutSeconds: 600
    metrics: Basic
    ports:
      client: 2379
      metrics: 2381
      peer: 2380
    quota: 2Gi
    replicas: 1
    storage:
      persistentVolume:
        size: 8Gi
      type: PersistentVolume
    version: 3.6.17
  managementType: Managed
status:
  backupPolicy:
    cluster: 835d1f8f-ea3d-4bc2-a7be-97c406fb5265
    lastDrill:
      message: Restored snapshot 20270104T155023Z-d3bc9cc626bd and 2 segments, up
        to revision 240, and started etcd on them. Its hash at revision 234 is the
        live etcd's.
      restoreMilliseconds: 221
      result: Verified
      revision: 240
      time: "2027-01-04T15:50:37Z"
    lastSnapshotTime: "2027-01-04T15:50:33Z"
    nextSnapshotTime: "2027-01-05T00:00:00Z"
    repository: s3://backups/etcd/
    window:
      fromRevision: 233
      fromTime: "2027-01-04T15:50:34Z"
      timeline: 20270104T155025Z-9717af14574c
      toRevision: 252
      toTime: "2027-01-04T15:50:35Z"
  certificatesExpiryTime: "2028-01-04T15:50:19Z"
  clusterID: c09d7fcd60f4baa3
  conditions:
  - lastTransitionTime: "2027-01-04T15:50:33Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: FullSnapshotBackupReady
  - lastTransitionTime: "2027-01-04T15:50:33Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: DeltaSnapshotBackupReady
  - lastTransitionTime: "2027-01-04T15:50:37Z"
    message: Restored snapshot 20270104T155023Z-d3bc9cc626bd and 2 segments, up to
      revision 240, and started etcd on them. Its hash at revision 234 is the live
      etcd's.
    observedGeneration: 1
    reason: Verified
    status: "True"
    type: BackupVerified
  - lastTransitionTime: "2027-01-04T15:50:19Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: BackupsPruned
  - lastTransitionTime: "2027-01-04T15:50:23Z"
    message: 1 of 1 members are healthy
    observedGeneration: 1
    reason: QuorumAvailable
    status: "True"
    type: Ready
  - lastTransitionTime: "2027-01-04T15:50:23Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: AllMembersReady
  - lastTransitionTime: "2027-01-04T15:50:19Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: DataVolumesReady
  - lastTransitionTime: "2027-01-04T15:50:41Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "False"
    type: Progressing
  - lastTransitionTime: "2027-01-04T15:50:19Z"
    message: ""
    observedGeneration: 1
    reason: AsExpected
    status: "True"
    type: ReconciliationSucceeded
  - lastTransitionTime: "2027-01-04T15:50:33Z"
    message: 'HCPEtcdBackup before-upgrade: Stored revision 253 at s3://backups/etcd/835d1f8f-ea3d-4bc2-a7be-97c406fb5265/snapshots/20270104T155037Z-eb151cfd60d3.28e6b98e.db.zst.age'
    observedGeneration: 1
    reason: BackupSucceeded
    status: "True"
    type: EtcdBackupSucceeded
  databaseSizeBytes: 20480
  lastOperation:
    description: Done
    lastUpdateTime: "2027-01-04T15:50:41Z"
    runID: bb87dfca-54f9-43f7-8835-375d58fefff7
    state: Succeeded
    type: Restore
  lastSuccessfulEtcdBackupTime: "2027-01-04T15:50:37Z"
  lastSuccessfulEtcdBackupURL: s3://backups/etcd/835d1f8f-ea3d-4bc2-a7be-97c406fb5265/snapshots/20270104T155037Z-eb151cfd60d3.28e6b98e.db.zst.age
  members:
  - id: 100fb36db59f82b1
    name: etcd-0
    role: Leader
    state: Ready
    version: 3.6.17
  readyReplicas: 1
  replicas: 1
  selector: app.kubernetes.io/instance=etcd,app.kubernetes.io/managed-by=holdfast,app.kubernetes.io/name=etcd
  updatedReplicas: 1
  version: 3.6.17
---
apiVersion: hypershift.openshift.io/v1beta1
kind: HCPEtcdBackup
metadata:
  name: before-upgrade
spec:
  storage:
    s3:
      bucket: backups
      credentials:
        name: s3-credentials
      endpoint: http://10.200.0.1:45551
      keyPrefix: etcd
      region: us-east-1
    storageType: S3
status:
  ageRecipients:
  - age1xw5rlc7jw5zwzdmh0ggt2hpcnd43w4tw48n7azfax7am725pdf5sd4jnlw
  backupID: 20270104T155037Z-eb151cfd60d3
  completionTime: "2027-01-04T15:50:37.635342Z"
  conditions:
  - lastTransitionTime: "2027-01-04T15:50:37Z"
    message: Stored revision 253 at s3://backups/etcd/835d1f8f-ea3d-4bc2-a7be-97c406fb5265/snapshots/20270104T155037Z-eb151cfd60d3.28e6b98e.db.zst.age
    observedGeneration: 1
    reason: BackupSucceeded
    status: "True"
    type: BackupCompleted
  digest: sha256:aae31cda320d2fc0b1f775a5451ce851d11efc83d3e9b59946ba23c06a2808eb
  etcdVersion: 3.6.17
  revision: 253
  snapshotSizeBytes: 303136
  snapshotURL: s3://backups/etcd/835d1f8f-ea3d-4bc2-a7be-97c406fb5265/snapshots/20270104T155037Z-eb151cfd60d3.28e6b98e.db.zst.age
  startTime: "2027-01-04T15:50:37.561318Z"
  storedSizeBytes: 28449
---
apiVersion: hypershift.openshift.io/v1beta1
kind: HCPEtcdRestore
metadata:
  name: back
spec:
  dryRun: true
  source:
    backupName: before-upgrade
    type: Backup
status:
  completionTime: "2027-01-04T15:50:41.310739Z"
  conditions:
  - lastTransitionTime: "2027-01-04T15:50:41Z"
    message: 'Every check has passed. The cluster goes to revision 253 (2027-01-04T15:50:37Z),
      from backup 20270104T155037Z-eb151cfd60d3 and 0 segments of log. It loses every
      later write: at least 0 revisions, over 0s.'
    observedGeneration: 1
    reason: DryRunSucceeded
    status: "True"
    type: RestoreCompleted
  plan:
    backupID: 20270104T155037Z-eb151cfd60d3
    lostRevisions: 0
    revision: 253
    summary: 'The cluster goes to revision 253 (2027-01-04T15:50:37Z), from backup
      20270104T155037Z-eb151cfd60d3 and 0 segments of log. It loses every later write:
      at least 0 revisions, over 0s.'
    time: "2027-01-04T15:50:38Z"
