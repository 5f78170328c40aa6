package volume

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir, content string) {
	t.Helper()
	check(t, os.Mkdir(dir, 0o700))
	check(t, os.WriteFile(filepath.Join(dir, "content"), []byte(content), 0o600))
}

func want(t *testing.T, dir, content string) {
	t.Helper()
	if got, _ := os.ReadFile(filepath.Join(dir, "content")); string(got) != content {
		t.Fatalf("%s holds %q, want %q", filepath.Base(dir), got, content)
	}
}

func staged(t *testing.T) Dir {
	t.Helper()
	d := Dir(filepath.Join(t.TempDir(), "data"))
	put(t, string(d), "old")
	put(t, d.Staged("a"), "new")
	return d
}

func TestACrashAtAnyStepLeadsToEitherSide(t *testing.T) {
	steps := []func(Dir) error{
		func(d Dir) error { return os.Rename(string(d), d.before("a")) },
		func(d Dir) error { return os.WriteFile(d.marker("a"), nil, 0o600) },
		func(d Dir) error { return os.Rename(d.Staged("a"), string(d)) },
		func(d Dir) error { return os.Rename(string(d), d.Staged("a")) },
		func(d Dir) error { return os.Remove(d.marker("a")) },
		func(d Dir) error { return os.Rename(d.before("a"), string(d)) },
	}
	for done := range len(steps) + 1 {
		for generation, content := range map[Generation]string{"a": "new", Generation("a").Undo(""): "old"} {
			d := staged(t)
			for _, step := range steps[:done] {
				check(t, step(d))
			}
			for range 2 {
				check(t, d.Enter(generation))
				want(t, string(d), content)
			}
		}
	}
}

func TestARestartLeavesTheNextRestoreStaged(t *testing.T) {
	d := staged(t)
	check(t, d.Enter("a"))
	put(t, d.Staged("b"), "newer")
	check(t, d.Enter("a"))
	check(t, d.Enter(""))
	want(t, string(d), "new")
	check(t, d.Enter("b"))
	want(t, string(d), "newer")
	check(t, d.Enter(Generation("b").Undo("a")))
	want(t, string(d), "new")
}

func TestAMemberThatWasLeftOutIsEmptyAndKeepsItsDataForADay(t *testing.T) {
	d := staged(t)
	check(t, d.Enter("b"))
	want(t, string(d), "")
	want(t, d.Staged("a"), "")
	put(t, string(d), "joined")
	check(t, d.Sweep(time.Now().Add(Keep-time.Minute)))
	want(t, d.before("b"), "old")
	check(t, d.Sweep(time.Now().Add(Keep+time.Minute)))
	want(t, d.before("b"), "")
	check(t, d.Enter("b"))
	want(t, string(d), "joined")
}

func TestARollbackDoesNotBringBackDataFromBeforeAMissedRestore(t *testing.T) {
	d := staged(t)
	check(t, d.Enter(Generation("c").Undo("b")))
	want(t, string(d), "")
}

func TestAFailedJoinDoesNotReplaceTheDataThatWasSetAside(t *testing.T) {
	d := Dir(filepath.Join(t.TempDir(), "data"))
	joined := func(content string) {
		put(t, string(d), content)
		check(t, os.MkdirAll(string(d)+"/member/wal", 0o700))
		check(t, os.WriteFile(string(d)+"/member/wal/0.wal", nil, 0o600))
		check(t, d.SetAside())
	}
	joined("first")
	for range 2 {
		put(t, string(d), "leftovers")
		check(t, d.SetAside())
		want(t, string(d), "")
		want(t, string(d)+".old", "first")
	}
	joined("second")
	want(t, string(d)+".old", "second")
	check(t, d.Sweep(time.Now().Add(2*Keep)))
	if left, _ := os.ReadDir(filepath.Dir(string(d))); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}
