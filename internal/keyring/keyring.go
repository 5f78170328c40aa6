// Package keyring is the keys with which a hosted API server encrypts Secrets, and the safe way from one to the next.
package keyring

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
	"sigs.k8s.io/yaml"
)

// Key is an AES key in base64, or Plain.
type Key string

// Plain stands for no encryption.
const Plain Key = ""

// ParseKey takes 32, 24 or 16 bytes, or the base64 of 32. A line end that a shell added is dropped.
func ParseKey(value []byte) (Key, error) {
	decoded, err := base64.StdEncoding.DecodeString(string(bytes.TrimSpace(value)))
	if err != nil || len(decoded) != 32 {
		decoded = nil
	}
	for _, key := range [][]byte{value, bytes.TrimRight(value, "\r\n"), decoded} {
		if slices.Contains([]int{16, 24, 32}, len(key)) {
			return Key(base64.StdEncoding.EncodeToString(key)), nil
		}
	}
	return Plain, fmt.Errorf("it holds %d bytes, but must hold 32, 24 or 16, or the base64 of 32", len(value))
}

// Name is what precedes each value in etcd that the key has encrypted. It follows from the key alone, so any cluster
// that is given the key can read the value.
func (k Key) Name() string {
	if k == Plain {
		return "identity"
	}
	raw, _ := base64.StdEncoding.DecodeString(string(k)) // The API server refuses a key that is not base64.
	hash := fnv.New32()
	hash.Write(raw)
	return fmt.Sprintf("key-%d", hash.Sum32())
}

// Ring is every key that the API server can read with. It writes with the first. No key is ever dropped, since a
// backup may need it.
type Ring []Key

// With is a ring that can read with those keys too.
func (r Ring) With(keys ...Key) Ring {
	next := slices.Clone(r)
	for _, key := range keys {
		if !slices.Contains(next, key) {
			next = append(next, key)
		}
	}
	return next
}

// Toward is the next state on the way to writing with active. A key writes only once every API server can read with
// it: settled says that all have loaded this ring, and stopped that none is running.
func (r Ring) Toward(active, backup Key, settled, stopped bool) Ring {
	next := r.With(Plain, active, backup)
	if stopped || len(r) == 0 || active == Plain || settled && slices.Contains(r, active) {
		next = slices.Insert(slices.DeleteFunc(next, func(key Key) bool { return key == active }), 0, active)
	}
	return next
}

// Config is the API server's file.
func (r Ring) Config() ([]byte, error) {
	secrets := apiserverv1.ResourceConfiguration{Resources: []string{"secrets"}}
	for _, key := range r {
		provider := apiserverv1.ProviderConfiguration{Identity: &apiserverv1.IdentityConfiguration{}}
		if key != Plain {
			provider = apiserverv1.ProviderConfiguration{AESCBC: &apiserverv1.AESConfiguration{Keys: []apiserverv1.Key{{Name: key.Name(), Secret: string(key)}}}}
		}
		secrets.Providers = append(secrets.Providers, provider)
	}
	return yaml.Marshal(apiserverv1.EncryptionConfiguration{
		APIVersion: apiserverv1.SchemeGroupVersion.String(), Kind: "EncryptionConfiguration",
		Resources: []apiserverv1.ResourceConfiguration{secrets},
	})
}

// Parse reads what Config wrote. An empty file is an empty ring.
func Parse(config []byte) (ring Ring, _ error) {
	var parsed apiserverv1.EncryptionConfiguration
	if yaml.UnmarshalStrict(config, &parsed) != nil {
		return nil, errors.New("it is not an EncryptionConfiguration") // The parser's own error may quote a key.
	}
	for _, resource := range parsed.Resources {
		for _, provider := range resource.Providers {
			if provider.AESCBC == nil {
				ring = append(ring, Plain)
				continue
			}
			for _, key := range provider.AESCBC.Keys {
				ring = append(ring, Key(key.Secret))
			}
		}
	}
	return ring, nil
}
