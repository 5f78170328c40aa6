// Package schedule reads cron expressions.
package schedule

import (
	"errors"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // The image has no zone files.

	"github.com/robfig/cron/v3"
)

// Schedule is a set of moments.
type Schedule = cron.Schedule

// Zone finds a time zone by its IANA name.
func Zone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(strings.TrimSpace(name))
	if err != nil || zone == time.Local {
		return nil, fmt.Errorf("the time zone %q is unknown: give its IANA name as it is spelt, such as Europe/Oslo", name)
	}
	return zone, nil
}

// Parse reads five fields, or a word such as @daily, as times in a zone.
func Parse(expression string, zone *time.Location) (Schedule, error) {
	s, err := parse(strings.TrimSpace(expression), zone)
	if err != nil {
		return nil, fmt.Errorf("the schedule %q: %w", expression, err)
	}
	return s, nil
}

func parse(expression string, zone *time.Location) (Schedule, error) {
	if strings.Contains(expression, "TZ=") {
		return nil, errors.New("it cannot name a time zone")
	}
	parsed, err := cron.ParseStandard(strings.ToLower(expression))
	if err != nil {
		return nil, err
	}
	spec, ok := parsed.(*cron.SpecSchedule)
	if !ok {
		return nil, errors.New("@every has no fixed times: use five fields")
	}
	// The search gives up after five years. From here, those include a leap day.
	if spec.Location = zone; spec.Next(time.Date(2023, 1, 1, 0, 0, 0, 0, zone)).IsZero() {
		return nil, errors.New("no day of any year matches it")
	}
	return spec, nil
}
