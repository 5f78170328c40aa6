package cli

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"
)

const eraseLine = "\r\x1b[K"

// Progress returns a function that keeps one line up to date if standard error is a terminal, and one that erases it.
func Progress(doing string) (update func(done, total int64), finish func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil, func() {}
	}
	var shown time.Time
	update = func(done, total int64) {
		if time.Since(shown) < 100*time.Millisecond {
			return
		}
		shown = time.Now()
		line := doing + " " + Size(done)
		if total >= done && total > 0 {
			line += fmt.Sprintf(" of %s (%d%%)", Size(total), 100*done/total)
		}
		fmt.Fprint(os.Stderr, eraseLine, line)
	}
	return update, func() { fmt.Fprint(os.Stderr, eraseLine) }
}
