package kubestore

import (
	"bytes"
	"context"
	"crypto/aes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"

	apiserverv1 "k8s.io/apiserver/pkg/apis/apiserver/v1"
	"k8s.io/apiserver/pkg/storage/value"
	aestransformer "k8s.io/apiserver/pkg/storage/value/encrypt/aes"
	"k8s.io/apiserver/pkg/storage/value/encrypt/secretbox"
	"sigs.k8s.io/yaml"

	"github.com/hcp-holdfast/holdfast/internal/engine/datadir"
)

const (
	encryptedPrefix = "k8s:enc:"
	maxConfigSize   = 4 << 20
)

// Keys are those with which API servers have encrypted values at rest. The zero value has none.
type Keys struct {
	// More, if set, is called once, at the first value that the keys at hand do not open. It may add some.
	More func() error

	keys    []atRestKey
	moreErr error
}

type atRestKey struct {
	prefix string
	value.Transformer
}

// Add takes every key of an EncryptionConfiguration, whatever resource it is for. Its errors never quote the file.
func (k *Keys) Add(file io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(file, maxConfigSize+1))
	if err != nil {
		return err
	}
	if len(text) > maxConfigSize {
		return fmt.Errorf("it is larger than the limit of %d MiB", maxConfigSize>>20)
	}
	var config apiserverv1.EncryptionConfiguration
	if yaml.Unmarshal(text, &config) != nil || len(config.Resources) == 0 {
		return errors.New("it is not the YAML or JSON of an EncryptionConfiguration with a list of resources")
	}
	for _, resource := range config.Resources {
		for _, p := range resource.Providers {
			switch {
			case p.AESCBC != nil:
				err = errors.Join(err, k.add("aescbc", p.AESCBC.Keys))
			case p.AESGCM != nil:
				err = errors.Join(err, k.add("aesgcm", p.AESGCM.Keys))
			case p.Secretbox != nil:
				err = errors.Join(err, k.add("secretbox", p.Secretbox.Keys))
			}
		}
	}
	return err
}

func (k *Keys) add(provider string, keys []apiserverv1.Key) error {
	for _, key := range keys {
		secret, err := base64.StdEncoding.DecodeString(strings.TrimSpace(key.Secret))
		block, sizeErr := aes.NewCipher(secret)
		if err != nil || sizeErr != nil || provider == "secretbox" && len(secret) != 32 {
			return fmt.Errorf("its %s key %q is not the base64 of 32 bytes, or for AES of 16 or 24", provider, key.Name)
		}
		added := atRestKey{prefix: encryptedPrefix + provider + ":v1:" + key.Name + ":"}
		switch provider {
		case "aescbc":
			added.Transformer = aestransformer.NewCBCTransformer(block)
		case "secretbox":
			added.Transformer = secretbox.NewSecretboxTransformer([32]byte(secret))
		default:
			if added.Transformer, err = aestransformer.NewGCMTransformer(block); err != nil {
				return err
			}
		}
		k.keys = append(k.keys, added)
	}
	return nil
}

// Open returns the value of an etcd key as the API server encoded it.
func (k *Keys) Open(key string, stored []byte) ([]byte, error) {
	if !bytes.HasPrefix(stored, []byte(encryptedPrefix)) {
		return stored, nil
	}
	name := datadir.AtRestKey(stored)
	if strings.HasPrefix(name, "kms:") {
		return nil, fmt.Errorf("it is encrypted by the KMS plugin %s, which only an API server can ask", name)
	}
	problem := "which is not at hand: pass an --encryption-config that has it"
	for _, candidate := range k.keys {
		if sealed, ok := bytes.CutPrefix(stored, []byte(candidate.prefix)); ok {
			// CBC has no check of its own, and now and then a wrong key gives padding that looks right.
			plain, _, err := candidate.TransformFromStorage(context.Background(), sealed, value.DefaultContext(key))
			if err == nil && encodingOf(plain) != unknownEncoding {
				return plain, nil
			}
			problem = "and the key of that name does not open it"
		}
	}
	if more := k.More; more != nil {
		k.More, k.moreErr = nil, more()
		return k.Open(key, stored)
	}
	return nil, errors.Join(fmt.Errorf("it is encrypted with the key %s, %s", name, problem), k.moreErr)
}
