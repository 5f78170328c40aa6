targets:
- {base: backup-s3, at: spec.storage.s3, inPolicy: true}
gate: HCPEtcdBackup
errorWithoutGate: no matches for kind "HCPEtcdBackup"
rules:
- {name: bucket is required, field: bucket, accept: [abc], reject: [null], error: Required value}
- {name: bucket is not too short, field: bucket, accept: [abc], reject: [ab], error: should be at least 3}
- {name: bucket length, field: bucket, accept: [{{pad 63 "*"}}], reject: [{{pad 64 "*"}}], error: Too long}
- name: bucket characters
  field: bucket
  accept: [my.bucket-1, a--b]
  reject: [Backups, my_bucket, -abc, abc., a..b, bucket/prefix]
  error: bucket must be lower-case letters
- name: bucket is not reserved
  field: bucket
  accept: [192.168.5.4a, "1.2.3", my-xn--bucket]
  reject: [192.168.5.4, xn--bucket, sthree-bucket]
  error: bucket must not look like an IP address
- {name: region is required, field: region, accept: [auto], reject: [null], error: Required value}
- {name: region length, field: region, accept: [{{pad 63 "*"}}], reject: [{{pad 64 "*"}}], error: Too long}
- name: region characters
  field: region
  accept: [us-gov-west-1, nyc3]
  reject: ["", US-EAST-1, us--east, us-east-, example.com/]
  error: region must be lower-case letters
- name: keyPrefix characters
  field: keyPrefix
  accept: ["Fleet/a-b_c.d/!*'()"]
  reject: ["a b", "a?b", "a%2Fb", "a\\b", "é", "a\n"]
  error: keyPrefix may hold only
- name: kmsKeyARN is a key ARN in any partition
  field: kmsKeyARN
  accept:
  - arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab
  - arn:aws-cn:kms:cn-north-1:111122223333:key/mrk-1234abcd
  - arn:aws-us-gov:kms:us-gov-west-1:111122223333:key/1234abcd
  - arn:aws-iso-b:kms:us-isob-east-1:111122223333:key/1234abcd
  - arn:aws-eusc:kms:eusc-de-east-1:111122223333:key/1234abcd
  reject:
  - ""
  - 1234abcd-12ab-34cd-56ef-1234567890ab
  - arn:aws:kms:us-east-1:111122223333:alias/etcd
  - arn:aws:kms:us-east-1:1111:key/1234abcd
  - arn:aws:s3:us-east-1:111122223333:key/1234abcd
  error: kmsKeyARN must be a KMS key ARN
- name: kmsKeyARN length
  field: kmsKeyARN
  accept: [{{pad 256 "arn:aws:kms:us-east-1:111122223333:key/*"}}]
  reject: [{{pad 257 "arn:aws:kms:us-east-1:111122223333:key/*"}}]
  error: Too long
- {name: endpoint may be http, field: endpoint, accept: ["http://s3.storage.svc:8333"], reject: ["s3://backups"], error: endpoint must be an http or https URL}
- {name: addressingStyle is known, field: addressingStyle, accept: [Path, VirtualHosted], reject: [path], error: Unsupported value}
