package kube

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/hcp-holdfast/holdfast/internal/podspec"
)

// ControllerManagerKubeconfig is a key of PKISecret.
const ControllerManagerKubeconfig = "controller-manager.kubeconfig"

// ControllerManagerDeployment elects a leader even with one replica, since two run during an update.
func (m Manifests) ControllerManagerDeployment(pki map[string][]byte) *appsv1.Deployment {
	d := m.deployment(ControllerManager, "50m", "128Mi", 10257, pki, "ca.crt", "ca.key", "service-account.key", ControllerManagerKubeconfig)
	pod := &d.Spec.Template.Spec
	podspec.Mount(pod, "volume-plugins", "/volume-plugins", corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
	c := &pod.Containers[0]
	kubeconfig := pkiDir + ControllerManagerKubeconfig
	c.Args = []string{
		"--kubeconfig=" + kubeconfig, "--authentication-kubeconfig=" + kubeconfig, "--authorization-kubeconfig=" + kubeconfig,
		"--use-service-account-credentials=true", "--service-account-private-key-file=" + pkiDir + "service-account.key",
		"--root-ca-file=" + pkiDir + "ca.crt", "--cluster-signing-cert-file=" + pkiDir + "ca.crt", "--cluster-signing-key-file=" + pkiDir + "ca.key",
		"--service-cluster-ip-range=" + m.serviceNetwork(), "--flex-volume-plugin-dir=/volume-plugins", "--profiling=false",
		// It outlasts a restart of its only API server or etcd member.
		"--leader-elect-lease-duration=40s", "--leader-elect-renew-deadline=30s", "--leader-elect-retry-period=4s",
	}
	c.StartupProbe = podspec.Probe(corev1.URISchemeHTTPS, "https", "/healthz", 1, 300)
	c.LivenessProbe = podspec.Probe(corev1.URISchemeHTTPS, "https", "/healthz", 20, 6)
	return d
}
