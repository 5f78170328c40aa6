# Prometheus rules for Holdfast. In a PrometheusRule, this is the spec. Both replicas of the hypershift-operator report
# every cluster, hence the aggregations.
groups:
- name: holdfast
  rules:
  - alert: HoldfastClusterUnprotected
    expr: max by (cluster_namespace, cluster_name) (holdfast_cluster_protection{state="Unprotected"}) == 1
    for: 30m
    labels: {severity: warning}
    annotations:
      summary: "{{ $labels.cluster_namespace }}/{{ $labels.cluster_name }} has no backup that is known to restore."
      runbook_url: https://github.com/hcp-holdfast/holdfast/blob/main/docs/runbooks/alerts.md#holdfastclusterunprotected
  - alert: HoldfastBackupStale
    expr: max by (cluster_namespace, cluster_name) (holdfast_cluster_protection{state="Stale"}) == 1
    for: 10m
    labels: {severity: critical}
    annotations:
      summary: "The backups of {{ $labels.cluster_namespace }}/{{ $labels.cluster_name }} are behind."
      runbook_url: https://github.com/hcp-holdfast/holdfast/blob/main/docs/runbooks/alerts.md#holdfastbackupstale
  - alert: HoldfastLogGap
    expr: >-
      changes((max by (cluster_namespace, cluster_name) (holdfast_backup_timeline_start_timestamp_seconds))[1h:1m]) > 0
    labels: {severity: warning}
    annotations:
      summary: "The change log of {{ $labels.cluster_namespace }}/{{ $labels.cluster_name }} has had to start anew."
      runbook_url: https://github.com/hcp-holdfast/holdfast/blob/main/docs/runbooks/alerts.md#holdfastloggap
  - alert: HoldfastDrillFailed
    expr: max by (cluster_namespace, cluster_name) (holdfast_drill_failed) == 1
    labels: {severity: critical}
    annotations:
      summary: "A trial restore of {{ $labels.cluster_namespace }}/{{ $labels.cluster_name }} has failed."
      runbook_url: https://github.com/hcp-holdfast/holdfast/blob/main/docs/runbooks/alerts.md#holdfastdrillfailed
  - alert: HoldfastQuorumLost
    expr: max by (cluster_namespace, cluster_name) (holdfast_etcd_has_quorum) == 0
    for: 3m
    labels: {severity: critical}
    annotations:
      summary: "The etcd of {{ $labels.cluster_namespace }}/{{ $labels.cluster_name }} does not serve."
      runbook_url: https://github.com/hcp-holdfast/holdfast/blob/main/docs/runbooks/alerts.md#holdfastquorumlost
  - alert: HoldfastDatabaseNearlyFull
    expr: max by (cluster_namespace, cluster_name) (holdfast_etcd_database_size_bytes / holdfast_etcd_quota_bytes) > 0.8
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: "The etcd of {{ $labels.cluster_namespace }}/{{ $labels.cluster_name }} is over 80% of its quota."
      runbook_url: https://github.com/hcp-holdfast/holdfast/blob/main/docs/runbooks/alerts.md#holdfastdatabasenearlyfull
  - alert: HoldfastCertificateExpiring
    expr: min by (cluster_namespace, cluster_name) (holdfast_etcd_certificate_expiry_timestamp_seconds) - time() < 14 * 86400
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: "A certificate of the etcd of {{ $labels.cluster_namespace }}/{{ $labels.cluster_name }} expires within two weeks."
      runbook_url: https://github.com/hcp-holdfast/holdfast/blob/main/docs/runbooks/alerts.md#holdfastcertificateexpiring
  - alert: HoldfastRecorderFailing
    expr: max by (repository_cluster) (holdfast_recorder_failing) == 1
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: "The recorder of {{ $labels.repository_cluster }} cannot reach etcd or its store."
      runbook_url: https://github.com/hcp-holdfast/holdfast/blob/main/docs/runbooks/alerts.md#holdfastrecorderfailing
  - alert: HoldfastMetricsMissing
    expr: absent(holdfast_cluster_protection)
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: No hypershift-operator reports on any cluster, so the other alerts are silent.
      runbook_url: https://github.com/hcp-holdfast/holdfast/blob/main/docs/runbooks/alerts.md#holdfastmetricsmissing
