package keyring

import (
	"encoding/base64"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestKeysAsPeopleSaveThem(t *testing.T) {
	raw := strings.Repeat("k", 32)
	encoded := base64.StdEncoding.EncodeToString([]byte(raw))
	for _, value := range []string{raw, raw + "\n", raw + "\r\n", encoded, encoded + "\r\n"} {
		if key, err := ParseKey([]byte(value)); err != nil || key != Key(encoded) {
			t.Errorf("%q gives %q, %v", value, key, err)
		}
	}
	if key, err := ParseKey([]byte(raw[1:] + "\n")); err != nil || key == Key(encoded) {
		t.Errorf("random bytes that end as a line does give %q, %v", key, err)
	}
	for _, value := range []string{"", "hunter2", raw + "k"} {
		if _, err := ParseKey([]byte(value)); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gives %v", value, err)
		}
	}
}

func TestEveryServerCanReadWhatAnyHasWritten(t *testing.T) {
	keys := []Key{Plain, "YQ==", "Yg==", "Yw=="}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		active := keys[random.IntN(len(keys))]
		ring := Ring{}.Toward(active, Plain, false, true)
		servers, written := []Ring{ring, ring}, []Key{ring[0]}
		if ring[0] != active {
			t.Fatalf("seed %d: a new cluster does not start with its key", seed)
		}
		for step := range 60 {
			if step < 30 && random.IntN(5) == 0 {
				active = keys[random.IntN(len(keys))]
			}
			config, err := ring.Toward(active, Plain, slices.Equal(servers[0], ring) && slices.Equal(servers[1], ring), false).Config()
			if err == nil {
				ring, err = Parse(config)
			}
			if err != nil {
				t.Fatal(err)
			}
			servers[random.IntN(2)], written = ring, append(written, ring[0])
			for _, key := range written {
				if !slices.Contains(servers[0], key) || !slices.Contains(servers[1], key) {
					t.Fatalf("seed %d: %q writes, but the servers have %q", seed, key, servers)
				}
			}
		}
		if ring[0] != active {
			t.Errorf("seed %d: %q never writes", seed, active)
		}
	}
}
