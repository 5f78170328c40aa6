apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
podLogsDir: $DIR/pods
volumePluginDir: $DIR/volume-plugins
clusterDNS: [$ADDRESS]
clusterDomain: cluster.local
resolvConf: ""
# The default is among the ports that the control plane, which starts first, picks from.
port: 9250
# The node owns no cgroup, disk or kernel setting.
featureGates: {KubeletInUserNamespace: true}
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
localStorageCapacityIsolation: false
imageGCHighThresholdPercent: 100
evictionHard: {nodefs.available: "0%", imagefs.available: "0%"}
