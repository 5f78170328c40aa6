// Package e2e holds the tests that need programs besides etcd and kube-apiserver. "make e2e" runs them.
package e2e
