// Package pods tests Holdfast's image, under its shipped RBAC, on a node with real pods.
package pods
