// Package stores tests backups on real object stores, with each kind of key and credential. "make e2e" runs it.
package stores
