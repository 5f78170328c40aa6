# {{$condition := "{type: #, status: 'True', reason: AsExpected, message: '', lastTransitionTime: '2030-01-02T03:04:05Z'}"}}
targets:
- {base: hostedcluster, at: status}
- {base: hostedcontrolplane, at: status}
- {base: hcpetcdcluster, at: status}
rules:
- name: number of conditions
  field: conditions
  accept: [[{{times 16 $condition}}]]
  reject: [[{{times 17 $condition}}]]
  error: Too many
- name: each condition type occurs once
  field: conditions
  accept: [[{{times 2 $condition}}]]
  reject: [[{{times 1 $condition}}, {{times 1 $condition}}]]
  error: Duplicate value
