package restore

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestDefaultBumpPassesEveryRevisionServedInAnyHistory(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		now := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
		live := []int64{1, 3 * now.UnixMicro()}[r.IntN(2)] // The second was once raised far past the clock.
		backups := []int64{live}
		for range 30 {
			elapsed := 1 + r.Int64N(1e9)
			now, live = now.Add(time.Duration(elapsed)*time.Microsecond), live+r.Int64N(elapsed/10+1)
			if r.IntN(2) == 0 {
				backups = append(backups, live)
				continue
			}
			chosen := backups[r.IntN(len(backups))]
			bump := defaultBump(chosen, backups[len(backups)-1], now)
			if err := checkBump(chosen, bump); err != nil || chosen+bump <= live {
				t.Fatalf("seed %d: restored to %d after serving %d, error %v", seed, chosen+bump, live, err)
			}
			live = chosen + bump
		}
	}
}
