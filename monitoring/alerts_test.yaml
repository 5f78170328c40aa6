# promtool test rules alerts_test.yaml
rule_files: [alerts.yaml]
tests:
- interval: 1m
  input_series:
  - {series: 'holdfast_cluster_protection{cluster_name="fine", state="Protected"}', values: 1+0x60}
  - {series: 'holdfast_cluster_protection{cluster_name="fine", state="Stale"}', values: 0+0x10 1+0x5 0+0x43}
  - {series: 'holdfast_backup_timeline_start_timestamp_seconds{cluster_name="fine", pod="old"}', values: 5+0x20}
  - {series: 'holdfast_backup_timeline_start_timestamp_seconds{cluster_name="fine", pod="new"}', values: _x20 5+0x40}
  - {series: 'holdfast_drill_failed{cluster_name="fine"}', values: 0+0x60}
  - {series: 'holdfast_etcd_has_quorum{cluster_name="fine"}', values: 1+0x37 0 0 1+0x20}
  - {series: 'holdfast_etcd_database_size_bytes{cluster_name="fine"}', values: 79+0x60}
  - {series: 'holdfast_etcd_quota_bytes{cluster_name="fine"}', values: 100+0x60}
  - {series: 'holdfast_etcd_certificate_expiry_timestamp_seconds{cluster_name="fine"}', values: 1300000+0x60}
  - {series: 'holdfast_recorder_failing{repository_cluster="fine"}', values: 0+0x60}

  - {series: 'holdfast_cluster_protection{cluster_name="bare", state="Unprotected"}', values: 1+0x60}
  - {series: 'holdfast_cluster_protection{cluster_name="bad", state="Stale", pod="a"}', values: 1+0x60}
  - {series: 'holdfast_cluster_protection{cluster_name="bad", state="Stale", pod="b"}', values: 1+0x60}
  - {series: 'holdfast_backup_timeline_start_timestamp_seconds{cluster_name="bad"}', values: 5+0x20 _x10 9+0x29}
  - {series: 'holdfast_drill_failed{cluster_name="bad"}', values: 1+0x60}
  - {series: 'holdfast_etcd_has_quorum{cluster_name="bad"}', values: 1+0x30 0+0x29}
  - {series: 'holdfast_etcd_database_size_bytes{cluster_name="bad"}', values: 81+0x60}
  - {series: 'holdfast_etcd_quota_bytes{cluster_name="bad"}', values: 100+0x60}
  - {series: 'holdfast_etcd_certificate_expiry_timestamp_seconds{cluster_name="bad"}', values: 1200000+0x60}
  - {series: 'holdfast_recorder_failing{repository_cluster="bad"}', values: 1+0x60}
  promql_expr_test:
  - expr: count(max_over_time(ALERTS{alertstate="firing", cluster_name="fine"}[1h]))
    eval_time: 60m
  - expr: sum by (alertname, cluster_name, repository_cluster) (ALERTS{alertstate="firing"})
    eval_time: 40m
    exp_samples:
    - {labels: '{alertname="HoldfastClusterUnprotected", cluster_name="bare"}', value: 1}
    - {labels: '{alertname="HoldfastBackupStale", cluster_name="bad"}', value: 1}
    - {labels: '{alertname="HoldfastLogGap", cluster_name="bad"}', value: 1}
    - {labels: '{alertname="HoldfastDrillFailed", cluster_name="bad"}', value: 1}
    - {labels: '{alertname="HoldfastQuorumLost", cluster_name="bad"}', value: 1}
    - {labels: '{alertname="HoldfastDatabaseNearlyFull", cluster_name="bad"}', value: 1}
    - {labels: '{alertname="HoldfastCertificateExpiring", cluster_name="bad"}', value: 1}
    - {labels: '{alertname="HoldfastRecorderFailing", repository_cluster="bad"}', value: 1}
  - expr: sum by (alertname) (ALERTS{alertstate="firing", alertname!="HoldfastLogGap"})
    eval_time: 80m
    exp_samples:
    - {labels: '{alertname="HoldfastMetricsMissing"}', value: 1}
