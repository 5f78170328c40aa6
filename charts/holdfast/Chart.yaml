apiVersion: v2
name: holdfast
description: Runs, backs up and restores the etcd of hosted Kubernetes control planes
type: application
version: 0.1.0
kubeVersion: ">=1.30.0-0"
