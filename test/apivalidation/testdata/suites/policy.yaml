targets:
- {base: backup-s3, at: spec, onlyInPolicy: true}
gate: HCPEtcdBackup
errorWithoutGate: unknown field
rules:
- {name: schedule length, field: schedule, accept: [{{pad 128 "*"}}], reject: [{{pad 129 "*"}}], error: Too long}
- {name: timeZone length, field: timeZone, accept: [{{pad 64 "*"}}], reject: [{{pad 65 "*"}}], error: Too long}
- {name: verification.schedule length, field: verification.schedule, accept: [{{pad 128 "*"}}], reject: [{{pad 129 "*"}}], error: Too long}
- {name: spreadSeconds is not too low, field: spreadSeconds, accept: [0], reject: [-1], error: greater than}
- {name: spreadSeconds is not too high, field: spreadSeconds, accept: [86400], reject: [86401], error: less than}
- {name: snapshotTimeoutSeconds is not too low, field: snapshotTimeoutSeconds, accept: [1], reject: [0], error: greater than}
- {name: snapshotTimeoutSeconds is not too high, field: snapshotTimeoutSeconds, accept: [21600], reject: [21601], error: less than}
- {name: changeLog.intervalSeconds is not too low, field: changeLog.intervalSeconds, accept: [1], reject: [0], error: greater than}
- {name: changeLog.intervalSeconds is not too high, field: changeLog.intervalSeconds, accept: [3600], reject: [3601], error: less than}
- {name: retention.changeLogHours is not too low, field: retention.changeLogHours, accept: [0], reject: [-1], error: greater than}
- {name: retention.changeLogHours is not too high, field: retention.changeLogHours, accept: [840], reject: [841], error: less than}
- {name: memoryLimit is a quantity, field: changeLog.memoryLimit, accept: [1Mi, 2097152], reject: [2MB], error: should match}
- {name: memoryLimit length, field: changeLog.memoryLimit, accept: ["0000000000008Mi"], reject: ["000000000000008Mi"], error: Too long}
- {name: memoryLimit range, field: changeLog.memoryLimit, accept: [1Mi, 256Mi], reject: [1023Ki, 257Mi], error: memoryLimit must be between}
- {name: foldThreshold is a quantity, field: changeLog.foldThreshold, accept: [1Mi, 2097152], reject: [2MB], error: should match}
- {name: foldThreshold length, field: changeLog.foldThreshold, accept: ["0000000000008Mi"], reject: ["000000000000008Mi"], error: Too long}
- {name: foldThreshold range, field: changeLog.foldThreshold, accept: [1Mi, 8Gi], reject: [1023Ki, 9Gi], error: foldThreshold must be between}
- {name: the log's mode is known, field: changeLog.mode, accept: [Enabled, Disabled], reject: ["off"], error: Unsupported value}
- {name: the drills' mode is known, field: verification.mode, accept: [Enabled, Disabled], reject: ["off"], error: Unsupported value}
- {name: the retention's type is known, field: retention.type, accept: [Exponential], reject: [Forever], error: Unsupported value}
- name: maxBackups goes with LimitBased
  field: retention
  accept: [{type: LimitBased, maxBackups: 7}, {changeLogHours: 48}]
  reject: [{type: LimitBased}, {maxBackups: 7}]
  error: maxBackups is required when type is LimitBased
- {name: one is kept, field: retention, accept: [{type: LimitBased, maxBackups: 1}], reject: [{type: LimitBased, maxBackups: 0}], error: greater than}
- {name: maxBackups is bounded, field: retention, accept: [{type: LimitBased, maxBackups: 10000}], reject: [{type: LimitBased, maxBackups: 10001}], error: less than}
